/** The viewer's `setActors` knows the same kinds. `other` is a thing, such as a box on the road. */
export type RoadUserKind = 'car' | 'truck' | 'bus' | 'cyclist' | 'pedestrian' | 'other';
