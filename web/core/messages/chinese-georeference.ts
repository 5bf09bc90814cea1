// Why a map has no place on the globe, and what to know about the place that it has.
import type { Dictionary } from './templates.ts';

export const GEOREFERENCE: Dictionary = {
  'The map has no geoReference.': '地图没有 geoReference。',
  "The position lies outside the map's projection.": '该位置超出了地图投影的范围。',
  "The map's coordinates lie outside the area that this projection covers.": '地图的坐标超出了此投影的适用范围。',
  "If the file stores its offset negated, as SUMO's do, pass negateOffset.":
    '如果文件像 SUMO 那样以相反的符号存储偏移量，请传入 negateOffset。',
  'It is longer than {} characters.': '其长度超过 {} 个字符。',
  'It counts in {} of {} m, although OpenDRIVE is in metres.': '其长度以{~}（{} m）计，而 OpenDRIVE 以米计。',
  feet: '英尺',
  units: '其他单位',
  'It is not a map projection, so it cannot apply to coordinates in metres.':
    '它不是地图投影，无法用于以米为单位的坐标。',
  'proj4 cannot use it: {}': 'proj4 无法使用它：{~}',
  "CARLA's projection needs +lat_0 and +lon_0.": 'CARLA 的投影需要 +lat_0 和 +lon_0。',

  // These concern EPSG codes and datums.
  'EPSG:{} counts in degrees. {}': 'EPSG:{} 以度为单位。{~}',
  'EPSG:{} is not one of the codes that are built in. Pass its WKT as the definition.':
    'EPSG:{} 不是内置的代码。请传入其 WKT 作为投影定义。',
  'The datum {} has no shift to WGS84 that is built in, so places may be hundreds of metres off.':
    '基准面 {} 没有内置的 WGS84 转换参数，位置可能偏差数百米。',
  "The map lies at longitude {}, latitude {}, where no shift from the datum {} to WGS84 is known. The nearest is used. Check the header's offset, and that x points east.":
    '地图位于经度 {}、纬度 {}，该处没有从基准面 {} 到 WGS84 的已知转换参数，已使用最近区域的参数。请检查文件头中的 offset，并确认 x 轴指向东。',
  'The datum {} is shifted to WGS84 by a formula that is {}.': '基准面 {} 已通过公式转换到 WGS84，{~}。',
  'of unknown accuracy': '精度未知',
  'good to about {} m': '精度约为 {} m',
  'EPSG has others for this place; to use one, pass a definition with +towgs84.':
    'EPSG 对该地区还有其他转换参数；如需使用，请传入带 +towgs84 的投影定义。',

  // These concern PROJ strings.
  '"{}" is not a PROJ string, an EPSG code or WKT.': '“{}”不是 PROJ 字符串、EPSG 代码或 WKT。',
  '+{} is given twice. The first is used, as in PROJ.': '+{} 出现了两次。与 PROJ 一致，以第一个为准。',
  '+{}={} is not a usable number.': '+{}={} 不是可用的数字。',
  '+to_meter={} is not a usable number.': '+to_meter={} 不是可用的数字。',
  "The ellipsoid +a={} +rf={} is not the Earth's.": '椭球 +a={} +rf={} 不是地球椭球。',
  '+proj=utm needs a +zone from 1 to 60.': '+proj=utm 需要 1 至 60 之间的 +zone。',
  '+proj=utm needs an ellipsoid, not a sphere.': '+proj=utm 需要椭球，不能使用正球体。',
  '+proj=lcc needs a +lat_2, or else a +lat_0 that equals +lat_1.':
    '+proj=lcc 需要 +lat_2，或与 +lat_1 相等的 +lat_0。',
  '+proj={} needs a +lat_1 and a +lat_2 that are not opposite.':
    '+proj={} 需要 +lat_1 和 +lat_2，且两者不能互为相反数。',
  '+proj=omerc is supported only with +lonc and +alpha.': '+proj=omerc 仅在给出 +lonc 和 +alpha 时受支持。',
  '+proj=omerc with +alpha=90 is supported only with +gamma=90, and without +no_uoff.':
    '+alpha=90 的 +proj=omerc 仅在 +gamma=90 且没有 +no_uoff 时受支持。',
  '+proj=krovak is supported only with +{}={}.': '+proj=krovak 仅在 +{}={} 时受支持。',
  '+proj=krovak is supported only with +ellps=bessel.': '+proj=krovak 仅在 +ellps=bessel 时受支持。',
  '+proj=krovak needs a +lon_0.': '+proj=krovak 需要 +lon_0。',
  '+lat_ts={} and +k={} both set the scale.': '+lat_ts={} 和 +k={} 重复设定了比例因子。',
  '+lat_ts={} is not on the side of the pole +lat_0={}.': '+lat_ts={} 与极点 +lat_0={} 不在同一半球。',
  '{} does not describe one ellipsoid.': '{} 无法确定唯一的椭球。',
  '{} needs three or seven numbers.': '{} 需要三个或七个数字。',
  '{} needs a grid that is not available.': '{} 所需的格网不可用。',
  "The grid {} is not available, so its datum's formula stands in for it.":
    '格网 {} 不可用，已改用其基准面的转换公式。',
  '{} contradicts {}, and is ignored.': '{} 与 {} 矛盾，已忽略。',
  '{} {}, and is ignored.': '{} {~}，已忽略。',
  'contradicts +datum=WGS84': '与 +datum=WGS84 矛盾',
  'comes with no ellipsoid': '没有配套的椭球',
  "The ellipsoid's own numbers contradict {}, and are used in its place.": '给出的椭球参数与 {} 矛盾，以椭球参数为准。',
  'The ellipsoid that is given is not that of the datum {}, so that datum is ignored.':
    '给出的椭球不是基准面 {} 的椭球，因此该基准面被忽略。',
  '{} comes with no +datum or +towgs84. As in PROJ, nothing is shifted to WGS84, so places may be hundreds of metres off.':
    '{} 没有配套的 +datum 或 +towgs84。与 PROJ 一致，不做到 WGS84 的转换，位置可能偏差数百米。',
  "The vertical datum EPSG:{} is ignored, so altitudes are the file's own heights.":
    '高程基准 EPSG:{} 被忽略，海拔即文件中的高度。',
  'The datum {} of EPSG:{} is kept beside +{}, although PROJ may drop its shift.':
    '虽然给出了 +{3}，仍保留 EPSG:{2} 的基准面 {1}，而 PROJ 可能会丢弃其转换参数。',
  'The origin {} contradicts UTM zone {}. The zone is used, as PROJ does; if the origin was meant, pass a +proj=tmerc definition.':
    '原点 {} 与 UTM 第 {} 带矛盾。与 PROJ 一致，以分带为准；如果本意是使用该原点，请传入 +proj=tmerc 的投影定义。',
  '{} is not supported.': '不支持 {}。',
  '{} is not supported. Only EPSG codes are.': '不支持 {}，仅支持 EPSG 代码。',
  '+proj={} has no use for {}, which is ignored.': '+proj={} 用不到 {}，已忽略。',
  '+to_meter={} contradicts {}, and is ignored, as in PROJ.': '+to_meter={} 与 {} 矛盾。与 PROJ 一致，已将其忽略。',
  'The geoid grid {} is not available, so altitudes are heights above that geoid, not above the ellipsoid.':
    '大地水准面格网 {} 不可用，因此海拔是相对于该大地水准面的高度，而不是椭球高。',
  "{} is ignored, so altitudes are the file's own heights.": '{} 被忽略，海拔即文件中的高度。',
  'It names no projection (+proj).': '其中未指明投影（+proj）。',
  'It gives only an origin, as CARLA does. A transverse Mercator projection on WGS84 is assumed.':
    '其中只给出了原点（CARLA 的写法），已假定为 WGS84 上的横轴墨卡托投影。',

  // These concern WKT.
  'The transformation "{}" to "{}" is not supported.': '不支持到“{2}”的转换方法“{1}”。',
  'The transformation\'s parameter "{}" is not supported as it is written.': '不支持转换参数“{}”的这种写法。',
  'TOWGS84 needs three or seven numbers.': 'TOWGS84 需要三个或七个数字。',
  'The grid {} is not available, and is ignored.': '格网 {} 不可用，已忽略。',
  'The datum "{}" on "{}" is not known, and has no TOWGS84. Nothing is shifted to WGS84, so places may be hundreds of metres off.':
    '基于“{2}”的基准面“{1}”未知，且没有 TOWGS84。不做到 WGS84 的转换，位置可能偏差数百米。',
  'The WKT is malformed at "{}".': 'WKT 在“{}”处有格式错误。',
  'The WKT ends before {} is closed.': 'WKT 在 {} 闭合之前就结束了。',
  "The WKT's {} has no {}.": 'WKT 的 {} 缺少 {}。',
  'The WKT\'s {} "{}" has no usable number.': 'WKT 的 {}“{}”没有可用的数字。',
  'The WKT\'s unit "{}" has no usable number.': 'WKT 的单位“{}”没有可用的数字。',
  'The WKT\'s {} "{}" is not supported.': '不支持 WKT 的 {}“{}”。',
  'Axes that point {} are not supported.': '不支持方向为 {} 的坐标轴。',
  'The WKT gives "{}" twice.': 'WKT 中“{}”出现了两次。',
  'The WKT\'s PARAMETER "{}" is not supported with this projection.': '此投影不支持 WKT 的 PARAMETER“{}”。',
  'A south-orientated projection is not supported with a false origin.': '不支持带有假原点的南向投影。',
  "The WKT's {} does not give one UNIT for x and y.": 'WKT 的 {} 没有为 x 和 y 给出统一的 UNIT。',
  'The projection "Krovak" needs its axes, or else an EPSG code.': '投影“Krovak”需要给出坐标轴或 EPSG 代码。',
  'The WKT holds a {}. {}': 'WKT 的内容是 {~}。{~}',
  'name alone': '一个单独的名称',
  'The vertical datum "{}" is ignored, so altitudes are the file\'s own heights.':
    '高程基准“{}”被忽略，海拔即文件中的高度。',
  "The PROJ string in the WKT's EXTENSION is ignored: {}": 'WKT 的 EXTENSION 中的 PROJ 字符串被忽略：{~}',
};
