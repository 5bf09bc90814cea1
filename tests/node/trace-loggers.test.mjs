// The headers are those that loggers write. The values are made up.
import { listTraceVehicles, readTrace } from 'laneway/geo';
import { expect, test } from 'vitest';
import { near } from '../support/maps.mjs';

const T = 1_700_000_000;
const PLACE = { lon: 11.5, lat: 48.25 };
const FIX = { ...PLACE, alt: 520, bearing: 90, time: T };
const { bearing: _, ...STILL } = FIX;
const POSE = { x: 1, y: 2, z: 3, heading: Math.PI / 2 };
const QUATERNION = `0,0,${Math.SQRT1_2},${Math.SQRT1_2}`;
const prefixed = (prefix, names) =>
  names
    .split(' ')
    .map((name) => prefix + name)
    .join();
const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

// Each has its lines, its points, and the number of its rows without a fix.
test.each(
  Object.entries({
    'rostopic, NavSatFix': [
      [
        `%time,${prefixed('field.', 'header.seq header.stamp header.frame_id status.status status.service latitude longitude altitude position_covariance0 position_covariance_type')}`,
        `${T - 1}020000000,1,${T - 1}000000000,gps,-1,1,48.1,11.1,nan,0.0,0`,
        `${T}020000000,2,${T}000000000,gps,0,1,48.25,11.5,520,0.8,1`,
      ],
      [STILL],
      1,
    ],
    "rostopic, Odometry on a simulation's clock, without stamps": [
      [
        `%time,${prefixed('field.', 'header.stamp child_frame_id')},${prefixed('field.pose.pose.', 'position.x position.y position.z orientation.x orientation.y orientation.z orientation.w')},${prefixed('field.twist.twist.linear.', 'x y z')}`,
        `2500000000,0,base_link,1,2,3,${QUATERNION},9,8,7`,
      ],
      [{ ...POSE, time: 2.5 }],
    ],
    'ROS 2, with a stamp in two parts': [
      ['header.stamp.sec,header.stamp.nanosec,pose.position.x,pose.position.y', '12,500000000,1,2'],
      [{ x: 1, y: 2, time: 12.5 }],
    ],
    'PlotJuggler, whose topics take turns': [
      [
        `__time,${prefixed('/gps/fix/', 'altitude header/stamp latitude longitude status/status')},/imu/orientation/x,/imu/orientation/y`,
        `${T}.1,520,${T},48.25,11.5,2,,`,
        `${T}.2,,,,,,0.1,0.2`,
      ],
      [STILL],
      1,
    ],
    SensorLog: [
      [
        `loggingTime(txt),${prefixed('location', 'Timestamp_since1970(s) Latitude(WGS84) Longitude(WGS84) Altitude(m) Course(°) HorizontalAccuracy(m) HeadingX(µT) HeadingY(µT) TrueHeading(°)')},motionYaw(rad)`,
        `2023-11-14 23:13:19.300 +0100,${T - 1},-180,-180,0,-1,-1,1,2,33,0.1`,
        `2023-11-14 23:13:20.300 +0100,${T},48.25,11.5,520,-1,5,1,2,33,0.1`,
      ],
      [STILL],
      1,
    ],
    'Sensor Logger, standing and then moving': [
      [
        'time,seconds_elapsed,bearingAccuracy,horizontalAccuracy,speed,bearing,altitude,longitude,latitude',
        `${T}000000000,0.5,0,3,0,0,520,11.5,48.25`,
        `${T}000000000,0.5,9,3,4,0,520,11.5,48.25`,
      ],
      [STILL, { ...FIX, bearing: 0 }],
    ],
    phyphox: [
      [
        '"Time (s)","Latitude (°)","Longitude (°)","Height (m)","Velocity (m/s)","Direction (°)"',
        '0.0E0,NaN,NaN,NaN,NaN,NaN',
        '1.5E0,4.825E1,1.15E1,5.2E2,5.0E0,9.0E1',
      ],
      [{ ...FIX, time: 1.5 }],
      1,
    ],
    GPSLogger: [
      [
        'time,lat,lon,elevation,accuracy,bearing,speed,satellites,provider,timestamp_ms,time_offset,starttimestamp_ms',
        `2023-11-14T22:13:20.000Z,48.25,11.5,520,4,90,3,0,network,${T}000,2023-11-14T23:13:20.000+01:00,1`,
      ],
      [FIX],
    ],
    GnssLogger: [
      [
        '# Raw,utcTimeMillis,TimeNanos',
        '# Fix,Provider,LatitudeDegrees,LongitudeDegrees,AltitudeMeters,SpeedMps,AccuracyMeters,BearingDegrees,UnixTimeMillis',
        'Raw,1,2,3,4,5,6,7,8,9,10,11',
        `Fix,NLP,48.3,11.6,,,900,,${T}000`,
        `Fix,GPS,48.25,11.5,520,3,4,90,${T}000`,
      ],
      [FIX],
    ],
    'u-center': [
      [
        'Index,UTC,Lat,Lon,Alt (HAE),Alt (MSL),CoG,Fix type (GPS)',
        '0,00:00:59.000 11/14/2023,48.1,11.1,0,0,0,No Fix',
        '1,00:01:00.000 11/14/2023,48.25,11.5,567,520,90,3D',
      ],
      [{ ...FIX, time: 60 }],
      1,
    ],
    RaceChrono: [
      [
        'Format,3',
        '',
        'timestamp,lap_number,elapsed_time,altitude,bearing,fix_type,lateral_acc,latitude,longitude,speed,speed',
        'unix time,,s,m,deg,,G,deg,deg,m/s,m/s',
        ',,,100: gps,100: gps,100: gps,calc,100: gps,100: gps,100: gps,calc',
        `${T},1,3.5,520,90,2.0,0.1,48.25,11.5,9,9.1`,
      ],
      [FIX],
    ],
    'VBOX, in minutes with west positive': [
      [
        '[header]\nlatitude\nlongitude',
        '\n'.repeat(60),
        '[column names]\nsats time lat long velocity heading height\n\n[data]',
        '008 010203.50 +02895.00000 -00690.00000 040.000 090.00 +00520.00',
      ],
      [{ ...FIX, time: 3723.5 }],
    ],
    PX4: [
      [
        'timestamp,time_utc_usec,device_id,lat,lon,alt,eph,epv,cog_rad,heading,fix_type',
        '1000000,0,7,481000000,111000000,0,99,99,0,nan,1',
        `2000000,${T}000000,7,482500000,115000000,520000,1,1,${Math.PI / 2},nan,3`,
      ],
      [{ ...FIX, time: 2 }],
      1,
    ],
    ArduPilot: [
      [
        'FMT, 129, 23, PARM, QNf, TimeUS,Name,Value',
        'FMT, 130, 51, GPS, QBBIHBLLeff, TimeUS,I,Status,GMS,GWk,NSats,Lat,Lng,Alt,GCrs,Yaw',
        'PARM, 1, A, 2',
        'GPS, 1000000, 0, 1, 0, 0, 0, 48.1, 11.1, 0, 0, 0',
        'GPS, 2000000, 0, 3, 1, 2, 9, 48.25, 11.5, 520, 90, 0',
      ],
      [{ ...FIX, time: 2 }],
      1,
    ],
    "SUMO's FCD": [
      [
        'timestep_time;vehicle_angle;vehicle_id;vehicle_pos;vehicle_x;vehicle_y;vehicle_z',
        '0.00;;;;;;',
        '1.00;0.00;a;5;1;2;3',
      ],
      [{ ...POSE, time: 1 }],
      1,
    ],
    Columbus: [
      [
        'INDEX,TAG,DATE,TIME,LATITUDE N/S,LONGITUDE E/W,HEIGHT,SPEED,HEADING',
        '1,T,231114,010203,48.25N,11.5W,520,9,90',
      ],
      [{ ...FIX, lon: -11.5, time: 3723 }],
    ],
    'GPSBabel, with the date apart': [
      ['No,Latitude,Longitude,Altitude,FIX,Date,Time', '1,48.25,11.5,520,"3d",2023/11/14,22:13:20'],
      [STILL],
    ],
    inD: [
      [
        'recordingId,trackId,frame,xCenter,yCenter,heading,width,xVelocity,lonVelocity,latVelocity',
        '0,4,9,1,2,3,2,1,1,1',
      ],
      [{ x: 1, y: 2, heading: Math.PI / 60 }],
    ],
    TUM: [['# timestamp tx ty tz qx qy qz qw', `4 1 2 3 ${QUATERNION.replaceAll(',', ' ')}`], [{ ...POSE, time: 4 }]],
  }),
)('%s', (_name, [lines, points, skipped]) => {
  const trace = readTrace(lines.map(String).join('\n'));
  expect([trace.points, trace.skipped]).toEqual([points.map((point) => near(point, 5)), skipped]);
});

test.each([
  ['x,y,Heading（°）\n1,2,3', { x: 1, y: 2, heading: Math.PI / 60 }],
  ['经度,纬度,航向角（度）\n11.5,48.25,90', { ...PLACE, bearing: 90 }],
  ['x [ft],y_cm,z (mm),t (min)\n10,200,3000,2', { x: 3.048, y: 2, z: 3, time: 120 }],
  ['x [km] y [km]\n1 2', { x: 1000, y: 2000 }],
  ['x,y,Time (µs)\n1,2,500000', { x: 1, y: 2, time: 0.5 }],
  ['x,y,heading\nft,ft,deg\n10,10,3', { x: 3.048, y: 3.048, heading: Math.PI / 60 }],
  ['lat (rad),lon (rad),alt (ft)\n0.5,0.25,100', { lat: 90 / Math.PI, lon: 45 / Math.PI, alt: 30.48 }],
  ['latitudeE7,longitudeE7\n482500000,115000000', PLACE],
  ['lat (ddmm.mm),N/S,lon (dddmm.mm),E/W\n4815.0,S,01130.0,W', { lon: -11.5, lat: -48.25 }],
  ["lat;lon\n48°15'N;11.5 W", { lon: -11.5, lat: 48.25 }],
  ['Lat (°S),Lon (E/W)\n48.25,11.5', { lon: 11.5, lat: -48.25 }],
  ['Lat (N/S),Lon (deg west)\n48.25,11.5', { lon: -11.5, lat: 48.25 }],
  ['x,y,Heading (deg from north)\n1,2,90', { x: 1, y: 2, heading: 0 }],
  ['#degrees,degrees,ft msl\nLatitude,Longitude,AltMSL\n48.25,11.5,100', { ...PLACE, alt: 30.48 }],
  ['x,y,Yaw (deg/s)\n1,2,3', { x: 1, y: 2 }],
  ['lat,lon,heading\n48.25,11.5,-1', PLACE],
  ['x,y,course\n1,2,-1', { x: 1, y: 2 }],
  ['x,y,heading\n1,2,-1', { x: 1, y: 2, heading: -1 }],
  ['lat,latitude,lon,longitude\n48.25,48.250001,11.5,11.5', PLACE],
  [`x,y,heading (rad),yaw (deg)\n1,2,${-Math.PI / 2},270`, { x: 1, y: 2, heading: -Math.PI / 2 }],
  ['X,Y,lon,lat\n11.5,48.25,11.5,48.25', PLACE],
  ['x,y,lat,lon\n0,0,48.25,11.5\n0,11.1,48.2501,11.5', PLACE],
  [`t,timestamp,x,y\n0,${T}000,1,2\n1,${T + 1}000,2,2`, { x: 1, y: 2, time: T }],
  ['x,y,target_x,target_y\n1,2,3,4', { x: 1, y: 2 }],
  ['<gpx><wpt lat="48.25" lon="11.5"><course>-1</course></wpt></gpx>', PLACE],
])('the first fix of %j', (text, point) => expect(readTrace(text).points[0]).toEqual(near(point)));

test.each([
  ['invalid-trace', 'x (px),y (px)\n1,2', /"px"/],
  ['invalid-trace', 'lat,lon\n0,0\n0,0', /no fix/],
  ['ambiguous-trace', 'lat,lon,course\n48,11,27000', /too large for degrees/],
  ['ambiguous-trace', 't,time,x,y\n0,0,1,2\n1,5,1,2', /Line 3.*"t" and "time"/],
  ['ambiguous-trace', 'x,y,lat,lon\n0,0,48.25,11.5\n0,30,48.2501,11.5', /both/],
  ['ambiguous-trace', 't,x,y\n0,0,0\n0,0,4\n1,9,0\n1,9,4', /Line 3.*two places at once/],
  ['ambiguous-trace', 't,x,y\n0,0,0\n0.01,50,0\n1,9,0\n1.01,59,0', /two places at once/],
  ['ambiguous-trace', 't,x,y\n0,0,0\n1,9,0\n2,18,0\n0,0,4\n1,9,4', /Line 5.*starts again/],
])('%s: %j', (code, text, message) => expect(() => readTrace(text)).toThrow(failure(code, message)));

test.each([
  ['a row without a position', 'x,y\n1,2\n3,\nnan,nan\n4,5', 2, 2],
  ['0, 0 far from the rest', 'lat,lon\n0,0\n48,11', 1, 1],
  ["0, 0 in one of CARLA's towns", 'lat,lon\n0,0\n0.0001,0', 2],
  ['a fix of kind 0', 'lat,lon,status,fix\n48,11,0,0\n48,11,0,1', 1, 1],
  ['a header that comes again', 'x,y\n1,2\nx,y\n3,4', 2],
  ['an id that numbers the rows', 'id,x,y\n1,1,2\n2,3,4', 2],
  ['the names of streets', 't,name,x,y\n0,A,1,2\n1,A,2,2\n2,B,3,2', 3],
  ['a coarse clock', 't,x,y\n0,0,0\n0,9,0\n1,18,0\n1,27,0\n2,36,0', 5],
  ['a clock that starts again with each lap', 't,x,y\n0,0,0\n1,9,0\n2,18,0\n0,27,0\n1,36,0', 5],
  ['GPX without a fix', '<gpx><wpt lat="1" lon="9"><fix>none</fix></wpt><wpt lat="1" lon="9"/></gpx>', 1, 1],
])('%s', (_name, text, count, skipped) => {
  const trace = readTrace(text);
  expect([trace.points.length, trace.skipped]).toEqual([count, skipped]);
});

test('a time of day counts on past midnight', () => {
  expect(readTrace('time,x,y\n23:59:59,1,2\n00:00:01,2,2').points.map(({ time }) => time)).toEqual([86_399, 86_401]);
});

const track = (name, lon, second) =>
  `<trk><name>${name}</name><trkseg><trkpt lat="48" lon="${lon}"><name>p</name><time>2023-11-14T22:13:0${second}Z</time></trkpt></trkseg></trk>`;

test("the parts of a Garmin's log are one vehicle", () => {
  expect(readTrace(`<gpx>${track('ACTIVE LOG', 11, 0)}${track('ACTIVE LOG #2', 11, 1)}</gpx>`).points).toHaveLength(2);
});

test.each([
  ['frame,id,x,y\n1,7,1,2\n2,7,2,2\n1,8,5,2', ['7', '8'], [5]],
  ['t,Vehicle ID,x,y\n0,a,1,2\n1,b,5,2', ['a', 'b'], [5]],
  ['t,name,x,y\n0,a,1,2\n0,b,5,2\n1,a,2,2\n1,b,6,2', ['a', 'b'], [5, 6]],
  ['car,trip_id,x,y\na,1,1,2\nb,1,2,2\nb,2,5,2', ['a/1', 'b/1', 'b/2'], [5]],
  [
    '/car1/fix/latitude,/car1/fix/longitude,/car2/fix/latitude,/car2/fix/longitude\n48,11,48,5',
    ['car1_fix', 'car2_fix'],
    [5],
  ],
  [`<gpx>${track('a', 11, 0)}${track('b', 5, 1)}</gpx>`, ['a', 'b'], [5]],
  [`<gpx>${track('', 11, 0)}${track('', 5, 0)}${track('', 6, 1)}</gpx>`, ['1', '2'], [5, 6]],
])('the vehicles of %j', (text, names, last) => {
  expect(listTraceVehicles(text)).toEqual(names);
  expect(() => readTrace(text)).toThrow(failure('ambiguous-trace', `${names.length} vehicles: "${names[0]}"`));
  expect(readTrace(text, { vehicle: names.at(-1) }).points.map(({ x, lon }) => x ?? lon)).toEqual(last);
  expect(() => readTrace(text, { vehicle: 'other' })).toThrow(failure('invalid-argument', names[0]));
});
