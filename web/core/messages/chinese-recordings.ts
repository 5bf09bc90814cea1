// The errors and warnings of reading and saving recordings.
import type { Dictionary } from './templates.ts';

export const RECORDINGS: Dictionary = {
  'The recording could not be read: {}': '无法读取录制文件：{~}',
  'The code for this kind of recording could not be fetched.': '无法获取读取此类录制文件所需的代码。',
  'A string is read as the text of a file. To read from an address or a path, pass a URL object.':
    '字符串会被当作文件的文本内容。若要从网址或路径读取，请传入 URL 对象。',
  'The file is not CSV, FCD, an OSI trace or MCAP.': '该文件不是 CSV、FCD、OSI 轨迹或 MCAP。',
  'The file is cut short. It plays as far as it goes.': '文件不完整，将播放到中断处为止。',
  'The file is damaged. It plays as far as the damage.': '文件已损坏，将播放到损坏处为止。',
  'The file is cut short before its first object.': '文件在第一个对象之前就已中断。',
  'The file is damaged before its first object.': '文件在第一个对象之前就已损坏。',
  'The recording has no moving objects.': '录制文件中没有运动对象。',
  '{} is not a time in seconds.': '{} 不是以秒为单位的时间。',
  '"{}" is no number, which "{}" must be.': '“{}”不是数字，而“{}”必须是数字。',
  'An object has no position, and is left out of that frame.': '某个对象没有位置，已从该帧中略去。',
  'An object comes twice at one time. The last is kept.': '某个对象在同一时刻出现了两次，已保留最后一次。',
  'Objects are in several places at once. Each needs an id of its own, and each frame a time of its own.':
    '对象在同一时刻位于多个位置。每个对象都需要唯一的 id，每一帧都需要各自的时间。',
  'A meta file says nothing of this recording, and is not used.': '某个元数据文件与此录制无关，未被使用。',
  'The recorder has no frames yet.': '录制器中还没有任何帧。',

  // These are the limits.
  'The recording has more than {} poses, which is the limit.': '录制文件中的位姿超过 {} 个的上限。',
  'The recording has more than {} frames, which is the limit.': '录制文件的帧数超过 {} 帧的上限。',
  'The recording has more than {} objects, which is the limit.': '录制文件中的对象超过 {} 个的上限。',
  'The recording has more than {} traffic lights, which is the limit.': '录制文件中的信号灯超过 {} 个的上限。',
  "The recording's traffic lights change more than {} times, which is the limit.":
    '录制文件中信号灯的变化次数超过 {} 次的上限。',
  'The recording is larger than {} bytes, which is the limit.': '录制文件超过 {} 字节的上限。',
  'A part of the recording claims more than {} bytes, which is the limit.':
    '录制文件中某一部分声明的大小超过 {} 字节的上限。',

  // These concern tables.
  'No header row names the columns. It needs "time", "id", "x" and "y".':
    '没有标明各列的表头行。表头需要包含“time”“id”“x”和“y”。',
  'No column has the time. Call one "time", or name it in the option "columns".':
    '没有表示时间的列。请将该列命名为“time”，或在“columns”选项中指定。',
  'The column "{}" counts frames. Give their rate in the option "frameRate".':
    '“{}”列是帧号。请在“frameRate”选项中给出帧率。',
  'The column "{}" is in "{}", which is no unit of speed.': '“{}”列的单位是“{}”，这不是速度单位。',
  'The positions are longitudes and latitudes. Open the file as a trace.': '位置是经纬度。请将该文件作为轨迹打开。',
  'The row is longer than {} characters. A quote may be open.': '该行超过 {} 个字符，可能有引号未闭合。',
  'A quote is opened, and never closed.': '有一个引号始终没有闭合。',
  'A row has no time, and is left out.': '某一行没有时间，已略去。',
  'A row has no id, and is left out.': '某一行没有 id，已略去。',
  'Some lights have unknown names.': '部分车灯的名称无法识别。',
  '"{}" is no list of signals and their states.': '“{}”不是信号灯及其状态的列表。',
  'The headings have no unit. They are read as radians, which fits the motion.':
    '航向没有单位。已按弧度读取，这与运动方向相符。',
  'The headings have no unit. They are read as degrees, which fits the motion.':
    '航向没有单位。已按度读取，这与运动方向相符。',
  'The headings have no unit. They are read as degrees clockwise from north, which fits the motion.':
    '航向没有单位。已按自正北顺时针的度数读取，这与运动方向相符。',
  'The headings have no unit, and do not fit the motion. Name their unit.':
    '航向没有单位，且与运动方向不符。请注明其单位。',
  'The file has no boxes. Each object has the usual one for its name, or that of a car.':
    '文件中没有包围盒。各对象按其名称使用常见的包围盒，否则使用轿车的包围盒。',
  'This is a meta file, which has no positions. Open it together with its tracks.csv.':
    '这是元数据文件，其中没有位置。请将它与对应的 tracks.csv 一起打开。',
  'A meta file is for recording {}, not for {}.': '某个元数据文件属于录制 {}，而不是 {}。',
  'Two meta files are of the same kind. Give only one.': '有两个同类的元数据文件。请只提供一个。',
  'The meta file has no frame rate.': '元数据文件中没有帧率。',
  'Without tracksMeta.csv, the kinds are guessed from the sizes.': '缺少 tracksMeta.csv，对象的类别根据尺寸推测。',
  'Without recordingMeta.csv, the file is played at {} frames a second.':
    '缺少 recordingMeta.csv，文件按每秒 {} 帧播放。',

  // These concern SUMO.
  "This is XML, but not SUMO's FCD: its root element is <{}>.": '这是 XML，但不是 SUMO 的 FCD：其根元素为 <{}>。',
  'The FCD is malformed: {}.': 'FCD 有格式错误：{~}。',
  'A meta file is malformed: {}.': '元数据文件有格式错误：{~}。',
  'An object comes before the first time step.': '某个对象出现在第一个时间步之前。',
  'The file has no angles, so each front is taken for the centre.': '文件中没有角度，因此将车头位置当作中心。',
  'The size of the type "{}" is guessed. Give the file that defines it too.':
    '类型“{}”的尺寸是推测的。请同时提供定义该类型的文件。',
  'The positions are longitudes and latitudes. Run SUMO without --fcd-output.geo.':
    '位置是经纬度。运行 SUMO 时请不要使用 --fcd-output.geo。',

  // These concern OSI and MCAP.
  'The file has no OSI GroundTruth or SensorView with a moving object.':
    '文件中没有含运动对象的 OSI GroundTruth 或 SensorView。',
  'A message cannot be read, and is left out.': '某条消息无法读取，已略去。',
  'Stationary objects are not shown.': '不显示静止对象。',
  'The file is not MCAP.': '该文件不是 MCAP。',
  'The file is compressed with "{}". Only zstd and lz4 are read.': '文件使用“{}”压缩。仅支持 zstd 和 lz4。',
  'The file has no channel of OSI GroundTruth or SensorView, but only {}.':
    '文件中没有 OSI GroundTruth 或 SensorView 通道，只有 {}。',
  'The topic {} is played, and not {}.': '正在播放话题 {}，未播放 {}。',

  // These are the parts of messages about arguments.
  'A key of columns': 'columns 的键',
  "a column's title": '某一列的标题',
  'An actor': '参与者',
  'an object with an id': '带有 id 的对象',
  'unique in its frame': '在该帧中唯一的值',
  "A signal's state": '信号灯的状态',
  'a frame or a simulation': '一帧或一个仿真',
  'no earlier than the last frame': '不早于上一帧的时间',
};
