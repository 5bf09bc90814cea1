// The errors of vehicles and their models.
import type { Dictionary } from './templates.ts';

export const VEHICLES: Dictionary = {
  'The code that reads models could not be fetched.': '无法获取读取模型的代码。',
  'The model cannot be used. {}': '无法使用此模型。{~}',
  'The model': '模型',
  'an Object3D, an address, a Blob, bytes or null': 'Object3D、地址、Blob、字节或 null',
  'It has more than {} triangles.': '它的三角形超过 {} 个。',
  'It has more than {} colour textures.': '它的颜色纹理超过 {} 张。',
  'It is larger than {} MiB.': '它大于 {} MiB。',
  'It has no triangles.': '它没有三角形。',
  'It is flat, or has a position that is no number.': '它是扁平的，或者含有不是数字的坐标。',
  'Its file has been cut short.': '它的文件不完整。',
  'It is no glTF 2 or GLB file.': '它不是 glTF 2 或 GLB 文件。',
  'It is compressed with {}. Save it without that, or load it yourself and pass the object.':
    '它使用了 {} 压缩。请不带压缩重新保存，或自行加载后传入对象。',
  "It needs the file {}. Pass the model's address, or save it as one GLB file.":
    '它需要文件 {}。请传入模型的地址，或将其保存为单个 GLB 文件。',
  'A picture or buffer in it is damaged, or a content security policy blocks it.':
    '其中的图片或缓冲区已损坏，或被内容安全策略阻止。',
  'Its file {} could not be read.': '无法读取它的文件 {}。',
  'The glTF loader says: {}': 'glTF 加载器报告：{}',
};
