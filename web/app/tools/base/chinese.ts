// The tool's phrases in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  'Tile address': '瓦片地址',
  'Highest zoom': '最大缩放级别',
  Credit: '版权署名',
  'Show tiles': '显示瓦片',
  'GeoTIFF…': 'GeoTIFF…',
  Clear: '清除',
  'Loading…': '正在加载…',
  'The server learns where the map lies. A GeoTIFF stays on your machine.':
    '服务器会得知地图所在的位置。GeoTIFF 只留在您的设备上。',
  'Showing {}.': '正在显示 {}。',
  'Showing {}. It is too large to be kept over a reload.': '正在显示 {}。该文件过大，刷新页面后不会保留。',
  'Showing tiles from {}, up to zoom {}.': '正在显示来自 {} 的瓦片，缩放级别最高为 {}。',
  'The base is out of view.': '底图不在视野内。',
  'Show a base map from {}? That server would learn your address, and where this map lies.':
    '要显示来自 {} 的底图吗？该服务器会得知您的网络地址以及此地图所在的位置。',
  'Show it': '显示',
  No: '不显示',
  'Remove the base': '移除底图',
  'Try again': '重试',
  'Some tiles failed.': '部分瓦片加载失败。',
  'The tiles failed.': '瓦片加载失败。',
  'A base needs a map with a place on the globe.': '只有带地理位置的地图才能使用底图。',
  'This browser does not have {}. Open that file to see it.': '此浏览器中没有 {}。请打开该文件以查看。',
  'This base map was saved by a newer Laneway.': '此底图由较新版本的 Laneway 保存。',
  'The saved base map is damaged.': '保存的底图已损坏。',
  'The highest zoom must be a whole number from 0 to {}.': '最大缩放级别必须是 0 到 {} 之间的整数。',
  'The address must be a whole one, which starts with https:// or http://.':
    '地址必须完整，并以 https:// 或 http:// 开头。',
  'The address may have at most {} characters.': '地址最多只能有 {} 个字符。',
  'The address has {}, which Laneway cannot fill in.': '地址中含有 Laneway 无法填写的 {}。',
  'The address needs {z}, {x} and {y} in place of the numbers of a tile.':
    '地址中需要用 {z}、{x} 和 {y} 代替瓦片编号。',
  'The name of the host must be the same for all tiles.': '所有瓦片的主机名必须相同。',
  'The address must not hold a user name or a password.': '地址中不能含有用户名或密码。',
  'This page came over https, so the browser refuses tiles over http.':
    '本页面通过 https 加载，因此浏览器会拒绝 http 瓦片。',
  'The map lies nearer to a pole than tiles reach.': '地图过于靠近极点，超出了瓦片的覆盖范围。',
  '{} did not answer within {} seconds.': '{} 在 {} 秒内没有响应。',
  '{} cannot be reached, or does not let other sites read its tiles (CORS).':
    '无法连接 {}，或该服务器不允许其他网站读取其瓦片（CORS）。',
  '{} has no tile here at zoom {} (HTTP {}). Check the address and the highest zoom.':
    '{} 在此处没有缩放级别为 {} 的瓦片（HTTP {}）。请检查地址和最大缩放级别。',
  '{} refuses its tiles (HTTP {}). It may need a key in the address.':
    '{} 拒绝提供瓦片（HTTP {}）。地址中可能需要密钥。',
  '{} answered with HTTP {}.': '{} 返回了 HTTP {}。',
  '{} sent something that is not a picture. Vector tiles cannot be shown.': '{} 返回的内容不是图片。无法显示矢量瓦片。',
  'A tile may have at most {} pixels a side, and {} MiB.': '瓦片的边长最多为 {} 像素，大小最多为 {} MiB。',
  'This file cannot be read as a TIFF: {}': '无法将此文件作为 TIFF 读取：{}',
  'This TIFF does not say where it lies. Save it as a GeoTIFF.': '此 TIFF 未注明其位置。请将其保存为 GeoTIFF。',
  'This GeoTIFF has no EPSG code for its coordinates.': '此 GeoTIFF 的坐标系没有 EPSG 代码。',
  "This GeoTIFF's coordinates, EPSG:{}, cannot be used.": '无法使用此 GeoTIFF 的坐标系 EPSG:{}。',
  'Convert it to UTM or to WGS84 first.': '请先将其转换为 UTM 或 WGS84。',
  'This GeoTIFF has {} bits a value, as heights do. A picture needs 8.':
    '此 GeoTIFF 的每个值为 {} 位，像是高程数据。图片需要 8 位。',
  'A GeoTIFF of over {} million pixels needs overviews.': '超过 {} 百万像素的 GeoTIFF 需要带有概览图。',
  'This GeoTIFF lies at latitude {}, longitude {}, and does not touch the map.':
    '此 GeoTIFF 位于纬度 {}、经度 {}，与地图没有重叠。',
};

export type Phrase = keyof typeof CHINESE;
export const t: Translate<Phrase> = translator(CHINESE);
