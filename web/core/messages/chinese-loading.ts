// The errors of loading a map and of showing it.
import type { Dictionary } from './templates.ts';

export const LOADING: Dictionary = {
  'Line {}: {}': '第 {} 行：{~}',

  // The file is no map.
  'The file is empty.': '文件是空的。',
  'This is a zip archive. Unpack it, and open the .xodr file inside.':
    '这是 zip 压缩包。请先解压，再打开其中的 .xodr 文件。',
  'This is an empty zip archive.': '这是一个空的 zip 压缩包。',
  'This is gzip data. Decompress it first.': '这是 gzip 数据，请先解压。',
  'This is a Git LFS pointer, not the map itself. Run "git lfs pull", or download the real file.':
    '这是 Git LFS 指针文件，而不是地图本身。请运行“git lfs pull”，或下载实际的文件。',
  'This is an HTML page, not an OpenDRIVE map. The address may be wrong, or need a login.':
    '这是 HTML 网页，而不是 OpenDRIVE 地图。地址可能有误，或需要登录。',
  'This is UTF-16 text. Convert it to UTF-8 first.': '这是 UTF-16 文本，请先转换为 UTF-8。',
  'This looks like JSON. An OpenDRIVE map is XML.': '这看起来是 JSON，而 OpenDRIVE 地图是 XML。',
  'This is not XML, so not an OpenDRIVE map: it does not start with "<".':
    '文件不以“<”开头，不是 XML，因此不是 OpenDRIVE 地图。',
  'This is an OpenSCENARIO file, not a map. Open the .xodr file that its <LogicFile> names.':
    '这是 OpenSCENARIO 文件，而不是地图。请打开其 <LogicFile> 所指的 .xodr 文件。',
  'This is XML, but not OpenDRIVE: its root element is <{}>.': '这是 XML，但不是 OpenDRIVE：其根元素为 <{}>。',
  "No road has a <planView>. This looks like Apollo's dialect of OpenDRIVE, which lists points instead and is not supported.":
    '所有道路都没有 <planView>。这看起来是以点列描述道路的 Apollo 版 OpenDRIVE，不受支持。',
  'A string is read as XML text, and {} is none. To load from an address or a path, pass a URL object.':
    '字符串会被当作 XML 文本读取，而 {} 不是 XML。如需从地址或路径加载，请传入 URL 对象。',

  // The file is damaged.
  'The file is cut short: it ends on line {}, and holds only comments.': '文件不完整：在第 {} 行结束，且只含有注释。',
  'The file is cut short: it ends on line {}, column {}, before </OpenDRIVE>.':
    '文件不完整：在第 {} 行第 {} 列结束，缺少 </OpenDRIVE>。',
  'The XML is malformed on line {}, column {}: {}.': 'XML 在第 {} 行第 {} 列有格式错误：{~}。',
  'The entity &{}; is not built into XML': '&{}; 不是 XML 的内置实体',
  "The file's DOCTYPE declares entities or attributes. These are never expanded; remove them.":
    '文件的 DOCTYPE 声明了实体或属性。这些声明不会被展开，请将其删除。',
  'The file declares the encoding "{}", which cannot be read here. Save it as UTF-8.':
    '文件声明的编码为“{}”，此处无法读取。请另存为 UTF-8。',
  'The file is gzip data, but it is damaged or cut short.': '文件是 gzip 数据，但已损坏或不完整。',

  // The map is past a limit.
  'The map is larger than {} bytes, which is the limit "bytes".': '地图超过 {} 字节的上限（bytes）。',
  'The file is larger than {} bytes, which is the limit for text.': '文件超过文本文件 {} 字节的上限。',
  'Elements are nested more than {} deep, which is the limit "nesting".': '元素嵌套超过 {} 层的上限（nesting）。',
  'Road "{}" is {} m long. The limit "roadLength" is {} m.': '道路“{}”长 {} m，超过 {} m 的上限（roadLength）。',
  'The roads add up to more than {} m, which is the limit "networkLength".':
    '道路总长超过 {} m 的上限（networkLength）。',
  'With this <repeat>, objects are repeated more than {} times, which is the limit "repeats".':
    '算上此 <repeat>，物体的重复次数超过 {} 次的上限（repeats）。',
  'The mesh needs more than {} triangles, which is the limit "triangles".':
    '网格所需的三角形超过 {} 个的上限（triangles）。',
  'The map needs more than {} triangles, which is the limit "triangles".':
    '地图所需的三角形超过 {} 个的上限（triangles）。',
  'A section has more than {} lanes.': '有一个车道段的车道超过 {} 条。',
  'The header has more than {} regulations.': '文件头中的交通法规超过 {} 条。',
  '<semantics> has more than {} children.': '<semantics> 的子元素超过 {} 个。',
  'The catalogue has more than {} entries.': '标志目录的条目超过 {} 条。',
  'A sign needs a type, an xodr_meaning, and a speed of at least 0.':
    '标志需要类型、含义（xodr_meaning）和不小于 0 的速度。',
  'The lanes branch too often within {} m. Advance by less.': '车道在 {} m 内分叉过多，请缩短前进距离。',
  'There is not enough memory for this map.': '内存不足，无法处理此地图。',
  'There is no room for another map. A browser holds about a hundred; dispose of those that are not in use. ({})':
    '无法再容纳更多地图。浏览器大约可容纳一百张，请释放不再使用的地图。（{~}）',

  // Something could not be fetched or started.
  'The file changed while it was read.': '文件在读取过程中被修改了。',
  'The source has been read already.': '数据源已被读取过。',
  'The map could not be read: {}': '无法读取地图：{~}',
  '{} answered {}.': '{~} 返回了 {~}。',
  'The server': '服务器',
  '{} could not be fetched ({}).': '无法获取 {}（{~}）。',
  'The server may be down, or not allow other sites to read it (CORS).':
    '服务器可能已停机，或不允许其他网站读取（CORS）。',
  '{} is not a valid address.': '{} 不是有效的地址。',
  'The engine could not be loaded from {}: {}': '无法从 {} 加载引擎：{~}',
  'the server answered {}': '服务器返回了 {}',
  'The compiled map is damaged, or comes from another build. Load its file again.':
    '编译后的地图已损坏，或来自另一个构建版本。请重新加载其文件。',
  'Laneway caches maps only on pages from https, localhost or a file.':
    'Laneway 只在来自 https、localhost 或本地文件的页面上缓存地图。',
  'The cache of maps failed.': '地图缓存出错。',
  'true, or an object with get and set': 'true，或带有 get 和 set 的对象',
  'an object with get and set, outside a browser': '带有 get 和 set 的对象（在浏览器之外）',
  'The code for the cache could not be fetched.': '无法获取缓存所需的代码。',
  'The code for gzip could not be fetched.': '无法获取解压 gzip 所需的代码。',
  'The code that plays this file could not be fetched.': '无法获取播放此文件所需的代码。',
  'The recording holds no map. Name one in "src".': '记录中不含地图。请在“src”中指定地图。',
  'The code for geographic poses could not be fetched.': '无法获取处理经纬度位姿所需的代码。',
  'The code for picking, signs, vehicles and scenery could not be fetched.': '无法获取拾取、标志、车辆和场景的代码。',
  'The shaders for an added object could not be fetched.': '无法获取所添加物体的着色器。',
  'This browser needs a moment to start WebAssembly. Await whenReady() first.':
    '此浏览器启动 WebAssembly 需要一点时间，请先等待 whenReady() 完成。',
  'The engine stopped unexpectedly.': '引擎意外停止。',
  'The engine has no answer.': '引擎没有返回结果。',
  'The worker that reads the map stopped.': '读取地图的后台线程已停止。',
  'The map comes from another version of Laneway.': '此地图来自另一个版本的 Laneway。',
  'The map has been disposed.': '地图已被释放。',
  'The operation was aborted.': '操作已取消。',

  // The element cannot show something.
  'The map cannot be drawn, because this browser offers no WebGL 2 ({}).':
    '此浏览器不支持 WebGL 2，无法绘制地图（{~}）。',
  'it is missing or turned off': '该功能缺失或已关闭',
  'No map is shown yet.': '尚未显示地图。',
  'The browser could not make the image.': '浏览器无法生成图片。',
  'The road texture {} cannot be used: {}': '无法使用路面纹理 {}：{~}',
  'it took too long. A content security policy may block its transcoder.': '加载超时。内容安全策略可能阻止了其转码器。',
  'it has no mipmaps': '它没有 mipmap',
  'The route was made for another map than the one that is shown.':
    '此路线是为另一张地图生成的，与当前显示的地图不符。',
  'A pose in degrees cannot be placed on this map. {}': '无法在此地图上放置以经纬度表示的位姿。{~}',

  // A saved view does not fit.
  'This view was saved by a newer Laneway, as version {}.': '此视图由更新版本的 Laneway 保存（版本 {}）。',
  'This is no saved view.': '这不是已保存的视图。',
  'The saved {} cannot be restored: {}': '无法恢复保存的{~}：{~}',
  actors: '交通参与者',
  'signal states': '信号灯状态',
  ego: '自车',
  'it is not on this map.': '它不在此地图上。',

  // An address is not on the map.
  'The map has no {} {}.': '地图中没有{~} {}。',
  'Ids are strings.': 'id 应为字符串。',
  'Road "{}" has no lane {} at s = {}.': '道路“{1}”在 s = {3} 处没有车道 {2}。',
  'Road "{}" has no section {}.': '道路“{}”没有车道段 {}。',
  's = {} is outside {}road "{}", which runs from {} to {}.': 's = {1} 不在道路“{3}”{~2}的范围（{4} 至 {5}）内。',
  'section {} of': '第 {} 号车道段',
  's = {} is outside the lane with the key {}, which runs from {} to {}.':
    's = {} 不在键为 {} 的车道的范围（{} 至 {}）内。',
  'The map has no lane with the key {}. Keys run from 1 to {}.': '地图中没有键为 {} 的车道。键的范围是 1 至 {}。',
  'The map has no lane with the key {}.': '地图中没有键为 {} 的车道。',
  'The map has no signal with the key {}.': '地图中没有键为 {} 的信号。',
  'The map has no object with the key {}.': '地图中没有键为 {} 的物体。',
  'The map has no object with that key.': '地图中没有该键对应的物体。',
  'There is no signal {}.': '不存在信号 {}。',
};
