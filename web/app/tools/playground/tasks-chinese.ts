// The graded tasks in Simplified Chinese, by their English.
import { type Translate, translator } from '../../shell/language.ts';

const CHINESE = {
  'Keep your lane': '保持车道',
  'Drive over the viaduct within 60 s, without leaving the road or speeding.':
    '在 60 秒内驶过高架桥，不得驶出道路或超速。',
  'Stop behind a car': '在前车后方停车',
  'A car has broken down ahead. Stop less than 5 m behind it, without touching it.':
    '前方有一辆故障车。请在其后方 5 米以内停车，且不得发生碰撞。',
  'Follow a bus': '跟随公交车',
  'Keep up with the bus without hitting it, and reach the goal within 50 s.':
    '跟上公交车且不发生碰撞，并在 50 秒内到达终点。',
  'Stop sign and red light': '停车标志与红灯',
  'Come to a full stop at the sign. Then drive up to the red light, and wait at its line.':
    '在停车标志处完全停车，然后驶向红灯，并在停止线前等待。',
  'A pedestrian steps out': '行人突然横穿',
  'Someone crosses from behind a parked van. Let them pass, and reach the goal within 25 s.':
    '有人从停放的货车后方横穿道路。请让其先行，并在 25 秒内到达终点。',
  'Overtake a lorry': '超越卡车',
  'Let the oncoming cars go by, pass the slow lorry, and reach the goal within 55 s.':
    '先让对向车辆通过，再超越慢行的卡车，并在 55 秒内到达终点。',
  'Unprotected left turn': '无保护左转',
  'Oncoming traffic has green too. Turn left through a gap in it, and reach the goal within 40 s.':
    '对向车辆同为绿灯。请利用车流间隙左转，并在 40 秒内到达终点。',
};

export type TaskPhrase = keyof typeof CHINESE;

export const t: Translate<TaskPhrase> = translator(CHINESE);
