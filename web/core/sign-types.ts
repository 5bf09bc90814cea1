// The public types that say what a sign means, and whom it addresses.

/**
 * The kind of vehicle decides which lanes it may use, and which signs hold for it. Driving lanes and ramps admit all
 * kinds, and bus, taxi, HOV and cycle lanes admit their own. A lane's `<access>` rules override that.
 */
export type Vehicle =
  | 'passengerCar'
  | 'truck'
  | 'bus'
  | 'taxi'
  | 'motorcycle'
  | 'delivery'
  | 'emergency'
  | 'HOV'
  | 'bicycle';

/** A sign can address any of these. */
export type RoadUser = Vehicle | 'tram' | 'pedestrian';

/** An arrow points this way, as the driver sees it. `back` is a U-turn. */
export type Arrow = 'left' | 'straight' | 'right' | 'back' | 'mergeLeft' | 'mergeRight';

/**
 * This is what a signal says, in any country. A sign without a name of its own here has that of its class, such as
 * `warning`. Later versions may know more.
 */
export type SignMeaning =
  | 'other'
  | 'trafficLight'
  | 'tramLight'
  | 'pedestrianLight'
  | 'pedestrianCycleLight'
  | 'cycleLight'
  | 'stop'
  | 'allWayStop'
  | 'giveWay'
  | 'priority'
  | 'priorityAtJunction'
  | 'priorityEnd'
  | 'priorityToTheRight'
  | 'giveWayToOncoming'
  | 'priorityOverOncoming'
  | 'roundabout'
  | 'levelCrossing'
  | 'turnOnRed'
  | 'noTurnOnRed'
  | 'speedLimit'
  | 'speedZone'
  | 'truckSpeedLimit'
  | 'timedSpeedLimit'
  | 'speedLimitEnd'
  | 'speedZoneEnd'
  | 'allLimitsEnd'
  | 'minimumSpeed'
  | 'minimumSpeedEnd'
  | 'advisorySpeed'
  | 'advisorySpeedEnd'
  | 'stopLine'
  | 'crosswalk'
  | 'arrow'
  | 'word'
  | 'waitingLine'
  | 'cycleCrossing'
  | 'marking'
  | 'mandatory'
  | 'mandatoryDirection'
  | 'keepLeft'
  | 'keepRight'
  | 'oneWay'
  | 'cyclePath'
  | 'footpath'
  | 'sharedPath'
  | 'busLane'
  | 'pedestrianZone'
  | 'pedestrianZoneEnd'
  | 'cycleStreet'
  | 'cycleStreetEnd'
  | 'noEntry'
  | 'prohibition'
  | 'noVehicles'
  | 'noMotorVehicles'
  | 'noTrucks'
  | 'noMotorcycles'
  | 'noCycles'
  | 'noPedestrians'
  | 'noTurn'
  | 'noOvertaking'
  | 'noOvertakingEnd'
  | 'noTruckOvertaking'
  | 'noTruckOvertakingEnd'
  | 'weightLimit'
  | 'widthLimit'
  | 'heightLimit'
  | 'lengthLimit'
  | 'noStopping'
  | 'noParking'
  | 'warning'
  | 'bend'
  | 'roadNarrows'
  | 'roadWorks'
  | 'lightsAhead'
  | 'pedestrians'
  | 'children'
  | 'cyclists'
  | 'animals'
  | 'slippery'
  | 'uneven'
  | 'information'
  | 'destination'
  | 'streetName'
  | 'parking'
  | 'busStop'
  | 'pedestrianCrossing'
  | 'tunnel'
  | 'deadEnd'
  | 'town'
  | 'townEnd'
  | 'livingStreet'
  | 'livingStreetEnd'
  | 'motorway'
  | 'motorwayEnd'
  | 'expressway'
  | 'expresswayEnd'
  | 'marker'
  | 'supplementary'
  | 'allWay'
  | 'inDistance'
  | 'forDistance'
  | 'atTimes'
  | 'inWeather'
  | 'forSpecialVehicles'
  | 'onlyCars'
  | 'onlyTrucks'
  | 'onlyBuses'
  | 'onlyHeavyVehicles'
  | 'onlyMotorcycles'
  | 'onlyCycles'
  | 'onlyTrams'
  | 'exceptCars'
  | 'exceptTrucks'
  | 'exceptBuses'
  | 'exceptTaxis'
  | 'exceptDelivery'
  | 'exceptMotorcycles'
  | 'exceptCycles'
  | 'variableSign'
  | 'board';

/** This is one child of `<semantics>`, as it is written. */
export type Semantic = {
  /** This is the element's name, such as "speed" or "supplementaryAllows". */
  element: string;
  type: string | null;
  value: number | null;
  unit: string | null;
  /** It names these road users. */
  users: RoadUser[];
};

/** A regulation of the header holds for all roads of one type, or for all signals of one type and subtype. */
export type Regulation = { for: 'roads' | 'signals'; type: string; subtype: string | null; semantics: Semantic[] };

/**
 * This is one entry of your own catalogue of signs. A signal matches if it agrees with all four of `country`,
 * `revision`, `type` and `subtype` that the entry has.
 */
export type SignEntry = {
  country?: string;
  revision?: string;
  type: string;
  subtype?: string;
  meaning: SignMeaning;
  /** A speed sign shows this speed, in m/s. By default the signal's own value is used. */
  speed?: number;
  /** It addresses these road users. By default they are those of the meaning. */
  users?: RoadUser[];
  arrows?: Arrow[];
};
