import type { Camera } from 'three';
import type { ColorRepresentation } from 'three';
import type { DetailedHTMLProps } from 'react';
import type { HTMLAttributes } from 'react';
import type { Map as Map_2 } from 'maplibre-gl';
import { Object3D } from 'three';
import type { Texture } from 'three';
import type { Vector3 } from 'three';
import type { WebGLRenderer } from 'three';

type Actor = Fix & ActorLooks & {
    id: string | number;
    color?: string | number;
};

type ActorBody = {
    kind?: RoadUserKind;
    speed?: number;
    length?: number;
    width?: number;
    height?: number;
};

type ActorChanges = ActorBody & Partial<ActorPose_2> & {
    lane?: LaneAddress;
};

type ActorLight = 'daytimeRunningLights' | 'lowBeam' | 'highBeam' | 'fogLights' | 'fogLightsFront' | 'fogLightsRear' | 'brakeLights' | 'warningLights' | 'indicatorLeft' | 'indicatorRight' | 'reversingLights' | 'licensePlateIllumination' | 'specialPurposeLights';

type ActorLooks = {
    kind?: string;
    variant?: string;
    length?: number;
    width?: number;
    height?: number;
    speed?: number;
    lights?: Partial<Record<ActorLight, 'on' | 'flashing' | 'off'>>;
    label?: string | number;
    highlight?: boolean | 'lead' | 'warning' | 'stale';
};

type ActorOptions = ActorBody & (ActorPose_2 | {
    lane: LaneAddress;
});

type ActorPose = Point & {
    heading: number;
};

type ActorPose_2 = {
    x: number;
    y: number;
    z?: number | null;
    heading?: number;
};

function addToMapLibre(street: Map_2, map: RoadMap, options?: StreetLayerOptions): StreetLayer;

type Answer = Control & {
    plot?: Record<string, number | boolean | null | undefined>;
    draw?: (DrawnLine | DrawnLine['points'])[];
};

type Arc = {
    start: PlanPoint;
    heading: number;
    curvature: number;
    length: number;
};

type Arrow = 'left' | 'straight' | 'right' | 'back' | 'mergeLeft' | 'mergeRight';

type AssetUrls = {
    wasm?: URL | string;
    worker?: URL | string;
};

const Base: {
    new (): HTMLElement;
    prototype: HTMLElement;
};

type BorderPiece = {
    sStart: number;
    sEnd: number;
    mark: RoadMark | null;
    lines: {
        s: number;
        length: number;
        space: number;
        tOffset: number;
        width: number | null;
        color: string;
        rule: string | null;
        explicit: boolean;
    }[];
    points: Float64Array;
};

function boxFromEngine(box: EngineBox, frame?: EngineFrame): OrientedBox;

function boxToEngine(box: Fix & Partial<OrientedBox>, frame?: EngineFrame): EngineBox;

type Brand = BrandValues & {
    version?: 1;
    extends?: PresetName;
    light?: BrandValues;
    dark?: BrandValues;
};

const BRAND_PRESETS: Readonly<Record<PresetName, Brand>>;

type BrandLook = LayerLook & {
    route: string;
    terrain: Record<'lowland' | 'upland' | 'rock', string>;
    hud: Record<'text' | 'card' | 'warning' | 'error' | 'shadow' | 'button' | 'crosshair' | 'crosshairEdge' | 'statistics' | 'statisticsText' | 'lampHousing' | 'lampOff' | 'lampRed' | 'lampYellow' | 'lampGreen', string>;
};

type BrandValues = {
    [Key in keyof BrandLook]?: BrandLook[Key] extends object ? Partial<BrandLook[Key]> : BrandLook[Key];
};

function buildNavMesh(source: RoadMap | NavTriangles, given?: NavOptions): Promise<NavMesh>;

type CameraOptions = {
    target: Point;
    distance: number;
    heading?: number;
    tilt?: number;
};

type CanvasPoint = {
    x: number;
    y: number;
} | readonly [x: number, y: number];

type CarlaKinds = {
    location: Point;
    rotation: EngineRotation;
    transform: EngineTransform;
    transforms: EngineTransform[];
};

type Change = {
    kind: ChangeKind;
    message: string;
    road?: string;
    oldRoad?: string;
    lane?: number;
    sStart?: number;
    sEnd?: number;
    distance?: number;
    position?: Point;
};

type ChangeKind = 'georeference' | `road${'Added' | 'Removed' | 'Moved' | 'Renamed' | 'Changed'}` | `${'lane' | 'signal' | 'object'}${'Added' | 'Removed' | 'Moved' | 'Changed'}` | 'speedLimit' | `link${'Added' | 'Removed'}` | `junction${'Added' | 'Removed' | 'Changed'}` | 'controller';

function checkAnswer(answer: unknown): CheckedAnswer;

type CheckedAnswer = {
    control?: Control;
    plot?: Record<string, number>;
    draw?: DrawnLine[];
    ignored?: string[];
    wrong?: {
        name?: string;
        shown: string;
    };
};

type CheckedFile = {
    file: string;
    findings: readonly Finding[];
    map?: RoadMap | null;
    refused?: boolean;
    baseline?: {
        accepted: number;
        gone: number;
    };
};

interface Checking {
    check(options?: CheckOptions): Promise<Finding[]>;
}

type CheckOptions = {
    rules?: 'asam' | 'quality' | 'all' | readonly string[];
    severities?: Readonly<Record<string, Severity | 'off'>>;
    tolerances?: Partial<Tolerances>;
    signal?: AbortSignal;
};

type Collision = {
    time: number;
    id: number;
    kind: RoadUserKind;
    relativeSpeed: number;
};

type CollisionCause = 'struck' | 'rearEnd' | 'reversing' | 'cutIn' | 'wrongSide' | 'redLight' | 'stopSign' | 'priority' | 'turn';

type Colors<Name extends string> = Record<Name, string>;

function compareMaps(oldSource: MapSource, newSource: MapSource, options?: CompareOptions): Promise<Change[]>;

type CompareOptions = {
    tolerance?: number;
    limits?: Partial<Limits>;
    signal?: AbortSignal;
};

type Conflict = {
    kind: 'cross' | 'merge' | 'split';
    position: Point;
    lanes: {
        key: number;
        sStart: number;
        sEnd: number;
    }[];
    yields: number | null;
};

type ConflictPoint = SensedPoint & {
    distance: number;
    length: number;
    kind: 'cross' | 'merge';
    givesWay: boolean;
    approaching: LaneUser | null;
};

type Connection = {
    id: string;
    incomingRoad: string;
    connectingRoad: string;
    contactPoint: 'start' | 'end' | null;
    laneLinks: {
        from: number;
        to: number;
        overlapZone: number;
        fromLayer?: 'temporary';
        toLayer?: 'temporary';
    }[];
};

type Control = {
    throttle?: number;
    brake?: number;
    steering?: number;
    reverse?: boolean;
};

type Controller = {
    id: string;
    name: string;
    sequence: number | null;
    signals: string[];
    signalTypes: string[];
};

function createDemo(map: RoadMap, setup: DemoSetup, navMesh?: NavMesh): Demo;

function createGeoreference(map: Placed, options?: GeoOptions): Georeference | null;

function createGround(map: RoadMap, given?: GroundOptions): Promise<Terrain>;

function createHills(options: HillOptions): Promise<Terrain>;

function createMapLayer(map: RoadMap, options?: MapLayerOptions): MapLayer;

function createMath(seed: number): Math;

function createRecorder(options?: RecorderOptions): Recorder;

function createRTree<Item extends PlanPoint | Segment>(items?: readonly Item[]): RTree<Item>;

function createSimulation(map: RoadMap, options: SimulationOptions): Simulation;

function createTerrain(given: HeightGrid): Promise<Terrain>;

function createTerrainObject(terrain: Terrain, style?: TerrainStyle): TerrainObject;

type CropArea = {
    box: {
        min: {
            x: number;
            y: number;
        };
        max: {
            x: number;
            y: number;
        };
    };
} | {
    roads: readonly string[];
};

type CrossPathEnd = {
    road: string;
    s: number;
    lane: number;
    pathLane: number;
};

type Cubic = {
    a: number;
    b: number;
    c: number;
    d: number;
};

function cubicSlope(cubic: Cubic, x: number): number;

function cubicValue(cubic: Cubic, x: number): number;

function decodeCarla<Kind extends keyof CarlaKinds>(kind: Kind, bytes: Uint8Array | ArrayBuffer): CarlaKinds[Kind];

interface Demo {
    advance(control?: Control): void;
    readonly isOver: boolean;
    observe(): Observation;
    restore(state: SavedState): void;
    readonly route: Route | null;
    save(): SavedState;
    readonly simulation: Simulation;
    readonly timeLimit: number;
}

const DEMO_VERSIONS: Readonly<{
    observation: number;
    model: number;
}>;

type DemoActor = ActorBody & {
    lane: LaneAddress;
    turn?: number;
};

function demoNavOptions(map: RoadMap, setup: Pick<DemoSetup, 'start'>): NavOptions;

type DemoSetup = {
    seed: number;
    vehicles: number;
    start: LaneAddress;
    goal?: LaneAddress;
    routeOptions?: RouteOptions;
    pedestrians?: number;
    egoSpeed?: number;
    mix?: TrafficMix;
    actors?: readonly DemoActor[];
    lights?: Readonly<Record<string, 'red' | 'yellow' | 'green'>>;
    timeLimit?: number;
};

function detectRecording(source: MapSource): Promise<RecordingFormat | null>;

type Diagnostic = {
    severity: 'error' | 'warning' | 'info';
    code: string;
    message: string;
    line: number;
    count: number;
    road?: string;
    position?: Point;
};

interface Distribution {
    readonly count: number;
    valuesOf(variation: number): Record<string, string>;
    readonly variation: number;
}

type DocumentElement = {
    name: string;
    xpath: string;
    line: number;
    attributes: Record<string, string>;
    text: string;
};

type DocumentOptions = {
    limits?: Partial<Limits>;
    signal?: AbortSignal;
};

type DrawnLine = {
    points: {
        x: number;
        y: number;
    }[];
    color?: string;
};

type DriveOptions = RunOptions & {
    entity?: string;
    controls?: 'all' | 'pedals' | 'none';
    follower?: boolean;
    timeLimit?: number;
};

type Echo = Point & {
    range: number;
    azimuth: number;
    radialSpeed: number;
    intensity: number;
    id: number;
};

type EgoHorizon = {
    length: number;
    followsRoute: boolean;
    points: (SensedPoint & {
        heading: number;
        curvature: number;
    })[];
    speedLimits: {
        distance: number;
        limit: number | null;
    }[];
    stopLines: {
        distance: number;
        kind: 'trafficLight' | 'stop' | 'giveWay';
        id: string;
        state: 'red' | 'yellow' | 'green' | null;
    }[];
    crosswalks: {
        distance: number;
        length: number;
    }[];
    junctions: {
        distance: number;
        length: number;
        turn: Turn;
        rule: 'none' | 'lights' | 'giveWay' | 'priority';
    }[];
    conflicts: ConflictPoint[];
    laneChange: {
        side: 'left' | 'right';
        lanes: number;
        distance: number;
        within: number;
    } | null;
};

type EgoPose = (Fix | GeoFix) & ActorLooks & {
    time?: number;
    speed?: number;
    accuracy?: number;
};

type EgoState = Point & {
    heading: number;
    speed: number;
    sideSpeed: number;
    yawRate: number;
    pitch: number;
    roll: number;
    throttle: number;
    brake: number;
    steering: number;
    steeringWheel: number;
    lane: LanePosition | null;
};

type EgoStatus = {
    pose: Point & {
        heading: number;
    };
    lane: (LanePosition & Point) | null;
    speed: number;
    speedLimit: number | null;
    manoeuvre: Instruction | null;
    nextManoeuvre: Instruction | null;
    horizon: Horizon | null;
    laneGuidance: LaneGuidance | null;
    remaining: number | null;
    isOffRoute: boolean;
    isStale: boolean;
};

interface ElementEdits {
    addElement(parentXpath: string, xml: string, position?: number): void;
    children(xpath: string, name?: string): DocumentElement[];
    element(xpath: string): DocumentElement | null;
    laneElement(address: Required<Pick<LaneAddress, 'road' | 'lane' | 's'>>): DocumentElement | null;
    positionOf(xpath: string): Point | null;
    removeAttribute(xpath: string, name: string): void;
    removeElement(xpath: string): void;
    replaceElement(xpath: string, xml: string): void;
    setAttribute(xpath: string, name: string, value: string | number): void;
    xmlOf(xpath: string): string | null;
}

type ElementState = 'idle' | 'standby' | 'running' | 'complete';

function encodeCarla<Kind extends keyof CarlaKinds>(kind: Kind, value: CarlaKinds[Kind]): Uint8Array;

type EngineBox = EngineTransform & {
    extent: Point;
};

type EngineFrame = 'carla' | 'unreal';

type EngineRotation = {
    pitch: number;
    yaw: number;
    roll: number;
};

type EngineTransform = {
    location: Point;
    rotation: EngineRotation;
};

type Entity = Point & {
    name: string;
    heading: number;
    pitch: number;
    roll: number;
    speed: number;
    acceleration: number;
    lane: LanePosition | null;
    lights: Partial<Record<VehicleLight, 'on' | 'flashing'>>;
};

type EntityInfo = {
    name: string;
    kind: RoadUserKind;
    category: string;
    length: number;
    width: number;
    height: number;
    center: Point;
    controller: string | null;
};

type Environment = {
    name: string | null;
    dateTime: string | null;
    sunAzimuth: number | null;
    sunElevation: number | null;
    illuminance: number | null;
    visualRange: number | null;
    cloudCover: number | null;
    precipitation: 'dry' | 'rain' | 'snow' | null;
    precipitationIntensity: number | null;
    friction: number;
};

type EventBase = Point & {
    time: number;
    lane: LanePosition | null;
    penalty: number;
    duration: number;
    distance: number;
    speed: number;
    isOngoing: boolean;
};

type Excerpt = {
    diagnostic: Diagnostic;
    column: number;
    before: string;
    tag: string;
    after: string;
};

function explainGeoreference(map: Placed, options?: GeoOptions): GeoExplanation;

const EXPORT_FORMATS: readonly ExportFormat[];

type ExportFile = {
    name: string;
    bytes: Uint8Array<ArrayBuffer>;
};

type ExportFormat = 'glb' | 'obj' | 'recast' | 'ply' | 'geojson' | '3dtiles';

type ExportFrame = 'map' | 'y-up' | 'unreal';

type ExportLayer = 'lanes' | 'ground' | 'marks' | 'objects' | 'signals' | 'crosswalks' | 'centerlines' | 'borders' | 'limits' | 'links';

function exportLayers(format: ExportFormat): {
    all: readonly ExportLayer[];
    usual: readonly ExportLayer[];
};

function exportMap(source: RoadMap | UserMesh | readonly UserMesh[], options: ExportOptions): Promise<ExportResult>;

type ExportOptions = {
    format: ExportFormat;
    name?: string;
    layers?: readonly (ExportLayer | (string & {}))[];
    tolerance?: number;
    origin?: Point;
    frame?: ExportFrame;
    simplify?: {
        ratio?: number;
        error?: number;
    };
    instancing?: boolean;
    pictures?: boolean;
    geo?: GeoOptions;
    write?: (file: ExportFile) => void | Promise<void>;
    signal?: AbortSignal;
    onProgress?: (progress: Progress) => void;
};

type ExportResult = {
    files: ExportFile[];
    origin: Point | null;
    triangles: number;
    warnings: string[];
};

type Feature = {
    type: 'lane';
    key: number;
    position: LanePosition & Point;
} | {
    type: 'signal';
    key: number;
    signal: Signal;
} | {
    type: 'object';
    key: number;
    object: MapObject;
} | {
    type: 'actor';
    key: number;
    actor: Actor;
};

type Finding = {
    rule: string;
    severity: Severity;
    message: string;
    line: number;
    xpath: string;
    road?: string;
    position?: Point;
    fixable: boolean;
};

type Fix = {
    x: number;
    y: number;
    z?: number;
    heading?: number;
};

interface Fixing {
    fix(options?: FixOptions): FixResult;
}

type FixOptions = Omit<CheckOptions, 'signal'> & {
    only?: readonly FixTarget[];
};

type FixResult = {
    fixed: Finding[];
    refused: Finding[];
};

type FixTarget = {
    rule: string;
    xpath: string;
    message?: string;
};

type GeoExplanation = {
    usable: boolean;
    reason?: string;
    warnings: string[];
};

type GeoFix = {
    lon: number;
    lat: number;
    alt?: number;
    bearing?: number;
};

type GeoOptions = {
    mode?: 'proj' | 'carla';
    definition?: string;
    negateOffset?: boolean;
};

type Georeference = {
    toLonLat(fix: Fix): GeoFix;
    fromLonLat(fix: GeoFix): Fix;
};

interface GraphQueries {
    advance(from: LaneAddress, metres: number, options?: {
        vehicle?: Vehicle;
    }): (LanePosition & Point)[];
    connectivity(): {
        deadEnds: number[];
        unreachable: number[];
    };
    createMatcher(options?: MatchOptions): Matcher;
    junctionBounds(id: string): {
        min: Point;
        max: Point;
    } | null;
    junctionConflicts(id: string, options?: {
        by?: 'lane' | 'movement';
    }): Conflict[];
    matchTrace(fixes: readonly TraceFix[], options?: MatchOptions): MatchedTrace;
    neighbours(key: number): {
        left: Neighbour | null;
        right: Neighbour | null;
    };
    route(from: LaneAddress, to: LaneAddress, options?: RouteOptions): Route | null;
    signalStops(key: number): (LanePosition & Point)[];
}

type GroundOptions = {
    terrain?: Terrain | null;
    cellSize?: number;
    seed?: number;
    relief?: number;
};

interface GuidanceQueries {
    horizon(from: LaneAddress, options?: HorizonOptions): Horizon;
    laneGuidance(from: LaneAddress, route?: Route | null, options?: Pick<HorizonOptions, 'vehicle' | 'direction'>): LaneGuidance | null;
}

type Header = {
    version: string;
    name: string;
    vendor: string;
    date: string;
    mapVersion: string;
    geoReference: string | null;
    offset: (Point & {
        heading: number;
    }) | null;
};

type HeaderOffset = {
    x: number;
    y: number;
    z?: number;
    hdg?: number;
};

type HeightFile = HeightGrid & {
    missing: number;
    geoReference?: string;
};

type HeightFileOptions = {
    cellSize?: number;
    range?: [number, number];
};

type HeightGrid = {
    heights: Float32Array;
    columns: number;
    rows: number;
    cellSize: number;
    origin: Place;
};

type HillOptions = {
    seed: number;
    size?: number;
    cellSize?: number;
    relief?: number;
    spacing?: number;
};

interface Horizon {
    readonly events: readonly HorizonEvent[];
    readonly length: number;
    pointAt(distance: number, lateral?: number): Point & {
        heading: number;
        curvature: number;
        grade: number;
    };
    project(point: PlanPoint): {
        distance: number;
        lateral: number;
    };
}

type HorizonEvent = {
    distance: number;
} &
/** The limit is in m/s, as in {@link LaneProperties}. One stands at 0, and one wherever the limit changes. */
({
    type: 'speedLimit';
    value: number | null;
}
/** A `signal` stands where it applies. Traffic stops for a light, a stop sign or a give-way sign at its `stopLine`. */
| {
    type: 'signal' | 'stopLine';
    key: number;
    id: string;
    kind: SignalKind;
    arrows: readonly Arrow[];
}
/** `rule` is what its lights and signs say. Traffic on the lanes with the keys in `yieldsTo` goes first. */
| {
    type: 'junction';
    id: string;
    length: number;
    turn: Turn;
    rule: 'lights' | 'giveWay' | 'priority' | 'none';
    yieldsTo: number[];
}
/** This turn is not taken. It leads to the road with this id and name, and there to the lane with this key. */
| {
    type: 'branch';
    turn: Turn;
    road: string;
    name: string;
    key: number;
}
/** The key is that of an object or a signal. It is 0 for a junction's cross path. */
| {
    type: 'crosswalk' | 'tunnel' | 'bridge';
    key: number;
    length: number;
}
/** The lane with this key lies `lanes` lanes to the left of the horizon's own. It counts while it is 1.5 m wide. */
| {
    type: 'laneBegins' | 'laneEnds';
    key: number;
    lanes: number;
}
/** At the speed limit, this bend would pull sideways by over 3 m/s². `radius` is its least, in metres. */
| {
    type: 'bend';
    turn: Turn;
    length: number;
    radius: number;
});

type HorizonOptions = {
    route?: Route | null;
    length?: number;
    vehicle?: Vehicle;
    direction?: 1 | -1;
};

type Images = {
    width: number;
    height: number;
    color: Uint8ClampedArray<ArrayBuffer>;
    depth: Float32Array;
    laneIds: Uint32Array;
};

function importNavMesh(bytes: Uint8Array | ArrayBuffer): Promise<NavMesh>;

type Instances = {
    shape: InstanceShape;
    transforms: Float32Array;
    keys: Uint32Array;
    looks: Uint16Array;
};

type InstanceShape = 'arrow' | 'box' | 'cylinder' | 'crown' | 'plate' | 'stencil';

type Instruction = Manoeuvre & {
    within: number;
    lanes: number;
};

type Junction = {
    id: string;
    name: string;
    type: string;
    roads: string[];
    controllers: string[];
    controls: {
        id: string;
        type: string;
        sequence: number | null;
    }[];
    connections: Connection[];
    priorities: {
        high: string;
        low: string;
    }[];
    roadSections: RoadStretch[];
    crossPaths: {
        id: string;
        road: string;
        start: CrossPathEnd;
        end: CrossPathEnd;
    }[];
    mainRoad: {
        road: string;
        sStart: number | null;
        sEnd: number | null;
        orientation: '+' | '-' | null;
    } | null;
    boundary: Float64Array | null;
    gridSpacing: number | null;
    line: number;
};

type JunctionGroup = {
    id: string;
    name: string;
    type: string;
    junctions: string[];
};

type Lane = {
    key: number;
    road: string;
    section: number;
    lane: number;
    type: string;
    sStart: number;
    sEnd: number;
    length: number;
    direction: 1 | -1 | 0;
    successors: number[];
    predecessors: number[];
};

type LaneAddress = {
    road: string;
    lane: number;
    s: number;
    offset?: number;
    section?: number;
};

type LaneBorders = Record<'left' | 'right', {
    x: number;
    y: number;
}[]>;

type LaneColors = 'natural' | 'types';

type LaneCrossing = {
    key: number;
    entry: number;
    exit: number;
    entryPoint: Point;
    exitPoint: Point;
};

type LaneGuidance = {
    distance: number;
    turn: Turn | null;
    lanes: {
        key: number;
        turns: Turn[];
        recommended: boolean;
    }[];
};

function laneLegend(theme: Theme, laneColors: LaneColors): {
    label: string;
    color: string;
}[];

type LaneMesh = TileMesh & {
    coords: Float32Array;
};

type LanePlace = {
    road: string;
    lane: number;
    s: number;
};

type LanePosition = Required<LaneAddress> & {
    key: number;
    t: number;
    lateral: number;
    distance: number;
};

type LaneProperties = {
    speedLimit: number | null;
    speedLimitSource: 'signal' | 'lane' | 'road' | null;
    speedSignal: number | null;
    minimumSpeed: number | null;
    advisorySpeed: number | null;
    roadType: string | null;
    country: string | null;
    access: {
        rule: 'allow' | 'deny';
        restriction: string;
    }[];
    leftMark: RoadMark | null;
    rightMark: RoadMark | null;
    material: {
        surface: string | null;
        friction: number | null;
        roughness: number | null;
    } | null;
    rules: string[];
    advisory: 'none' | 'inner' | 'outer' | 'both';
    roadWorks: boolean;
    dynamicType: boolean;
    dynamicDirection: boolean;
    layer: 'permanent' | 'temporary';
};

type LaneRange = RoadRange & {
    lane: number;
};

type LaneUser = {
    id: number;
    kind: RoadUserKind;
    gap: number;
    speed: number;
};

declare namespace laneway {
    export {
        AssetUrls,
        setAssetUrls,
        LanewayError,
        loadMap,
        loadTranslator,
        Translator,
        Excerpt,
        readExcerpts,
        readLines,
        Placement,
        SignalKind,
        Signal,
        MapObject,
        ObjectPart,
        Controller,
        Turn,
        HorizonEvent,
        Horizon,
        HorizonOptions,
        LaneGuidance,
        GuidanceQueries,
        RoadLink,
        RoadGeometry,
        RoadStretch,
        Connection,
        CrossPathEnd,
        Road,
        Junction,
        Lane,
        RoadMark,
        LaneProperties,
        BorderPiece,
        JunctionGroup,
        Roundabout,
        TrackPlace,
        RailSwitch,
        Station,
        Point,
        PlanPoint,
        Fix,
        LaneAddress,
        LanePosition,
        Vehicle,
        RoadUser,
        Arrow,
        SignMeaning,
        Semantic,
        Regulation,
        SignEntry,
        TileMesh,
        LaneMesh,
        MarkMesh,
        InstanceShape,
        Instances,
        Tile,
        LocateOptions,
        Diagnostic,
        Header,
        RoadMap,
        Limits,
        MapSource,
        Progress,
        MapCache,
        LoadOptions,
        Neighbour,
        Conflict,
        RouteOptions,
        RouteStep,
        Manoeuvre,
        Route,
        GraphQueries,
        NearestOptions,
        LaneCrossing,
        SpatialQueries,
        TraceFix,
        MatchOptions,
        Match,
        MatchedTrace,
        Matcher
    }
}
export { laneway }

declare namespace laneway_brand {
    export {
        BRAND_PRESETS,
        resolveBrand,
        Brand,
        BrandLook,
        BrandValues,
        PresetName,
        ResolvedBrand
    }
}
export { laneway_brand }

declare namespace laneway_document {
    export {
        Change,
        ChangeKind,
        compareMaps,
        CompareOptions,
        openDocument,
        listRules,
        tableOf,
        toCsv,
        reportOf,
        DocumentOptions,
        DocumentElement,
        ElementEdits,
        MapDocument,
        Severity,
        Rule,
        Finding,
        Tolerances,
        CheckOptions,
        Checking,
        TableKind,
        TableCell,
        TableRow,
        Table,
        RoadRange,
        LaneRange,
        LanePlace,
        Placement_2 as Placement,
        NewAttributes,
        RoadMarkChange,
        WidthOptions,
        NewLane,
        HeaderOffset,
        CropArea,
        MapEdits,
        ReportFormat,
        CheckedFile,
        ReportOptions,
        FixTarget,
        FixOptions,
        FixResult,
        Fixing
    }
}
export { laneway_document }

declare namespace laneway_element {
    export {
        Statistics,
        CameraOptions,
        EgoPose,
        EgoStatus,
        Instruction,
        Playback,
        Selectable,
        Staleness,
        ViewerEventDetails,
        ViewName,
        ViewerState,
        LanewayViewer
    }
}
export { laneway_element }

declare namespace laneway_element_react {
    export {
        ViewerProps
    }
}
export { laneway_element_react }

declare namespace laneway_export {
    export {
        UserMesh,
        exportMap,
        exportLayers,
        EXPORT_FORMATS,
        ExportFormat,
        ExportLayer,
        ExportFrame,
        ExportOptions,
        ExportFile,
        ExportResult
    }
}
export { laneway_export }

declare namespace laneway_geo {
    export {
        whenReady,
        createGeoreference,
        explainGeoreference,
        GeoExplanation,
        GeoFix,
        GeoOptions,
        Georeference,
        listTraces,
        listTraceVehicles,
        readTrace,
        Trace,
        TraceEntry,
        TraceOptions
    }
}
export { laneway_geo }

declare namespace laneway_geometry {
    export {
        whenReady,
        CarlaKinds,
        decodeCarla,
        encodeCarla,
        Arc,
        Cubic,
        cubicSlope,
        cubicValue,
        nearestOnArc,
        scaleCubic,
        shiftCubic,
        sumCubics,
        boxFromEngine,
        boxToEngine,
        EngineBox,
        EngineFrame,
        EngineRotation,
        EngineTransform,
        OrientedBox,
        Pose,
        poseFromEngine,
        poseToEngine,
        createRTree,
        RTree,
        Segment
    }
}
export { laneway_geometry }

declare namespace laneway_maplibre {
    export {
        addToMapLibre,
        StreetLayerOptions,
        CanvasPoint,
        StreetLayer
    }
}
export { laneway_maplibre }

declare namespace laneway_nav {
    export {
        whenReady,
        buildNavMesh,
        importNavMesh,
        ObjOptions,
        readObj,
        NAV_DEFAULTS,
        NavMode,
        NavArea,
        Obstacle,
        MarkedArea,
        NavTriangles,
        NavSettings,
        NavOptions,
        NavReport,
        NavPath,
        NavGeometry,
        NavMesh
    }
}
export { laneway_nav }

declare namespace laneway_recording {
    export {
        detectRecording,
        readRecording,
        createRecorder,
        RecordingFormat,
        RecordedLight,
        RecordedSignals,
        RecordedActor,
        RecordedObject,
        RecordingWarning,
        RecordedMap,
        RecordingColumn,
        RecordingOptions,
        Recording,
        RecorderFrame,
        RecorderOptions,
        Recorder
    }
}
export { laneway_recording }

declare namespace laneway_scenario {
    export {
        whenReady,
        listScenarios,
        loadScenario,
        unzipScenarios,
        ParameterValues,
        Variant,
        ScenarioOptions,
        ScenarioEntry,
        ScenarioDiagnostic,
        ScenarioParameter,
        EntityInfo,
        StoryboardElement,
        ElementState,
        Transition,
        Distribution,
        VehicleLight,
        Entity,
        ScenarioActor,
        Environment,
        RunOptions,
        ScenarioRun,
        DriveOptions,
        ScenarioDemo,
        Scenario
    }
}
export { laneway_scenario }

declare namespace laneway_sim {
    export {
        whenReady,
        Answer,
        checkAnswer,
        CheckedAnswer,
        DrawnLine,
        createDemo,
        Demo,
        DEMO_VERSIONS,
        DemoActor,
        demoNavOptions,
        DemoSetup,
        Observation,
        createMath,
        createSimulation,
        suggestTrip,
        RoadUserKind,
        SensedPoint,
        TrackedObject,
        LaneUser,
        SensedLane,
        Neighbours,
        ConflictPoint,
        EgoHorizon,
        VehicleOptions,
        RadarOptions,
        TrafficMix,
        ActorBody,
        ActorPose_2 as ActorPose,
        ActorOptions,
        ActorChanges,
        StagedActor,
        SavedState,
        SimulationOptions,
        Control,
        EgoState,
        Vehicles,
        Pedestrians,
        Echo,
        Collision,
        LaneBorders,
        Simulation,
        EventBase,
        CollisionCause,
        OtherParty,
        ScoreEvent,
        Measures,
        Score
    }
}
export { laneway_sim }

declare namespace laneway_terrain {
    export {
        createGround,
        createHills,
        createTerrain,
        readHeights,
        sketchRoad,
        sketchRoads,
        Place,
        HeightGrid,
        Terrain,
        HillOptions,
        GroundOptions,
        HeightFileOptions,
        HeightFile,
        SketchOptions,
        SketchBridge,
        SketchCrossing,
        SketchProblem,
        Sketch
    }
}
export { laneway_terrain }

declare namespace laneway_terrain_three {
    export {
        createTerrainObject,
        TerrainObject,
        TerrainStyle
    }
}
export { laneway_terrain_three }

declare namespace laneway_three {
    export {
        LayerBrand,
        LayerLook,
        createMapLayer,
        LaneColors,
        laneLegend,
        Theme,
        MapStyle,
        MapLayerOptions,
        LayerMemory,
        Feature,
        ActorLight,
        ActorLooks,
        Actor,
        ActorPose,
        ModelSource,
        ModelOptions,
        OverlayBox,
        SignalState,
        SignalOptions,
        Ramp,
        Images,
        LineColors,
        LineOptions,
        MarkerOptions,
        Overlay,
        Line,
        Marker,
        MapLayer
    }
}
export { laneway_three }

class LanewayError extends Error {
    constructor(code: string, message: string, details?: {
        line?: number;
        column?: number;
        cause?: unknown;
    });
    readonly code: string;
    readonly column?: number;
    readonly line?: number;
    readonly name: string;
}

class LanewayViewer extends ViewerAttributes {
    constructor();
    attributeChangedCallback(name: string, before: string | null, value: string | null): void;
    get brand(): ResolvedBrand | null;
    set brand(brand: Brand | ResolvedBrand | string | null);
    cancel(): void;
    capture(options?: {
        view?: ViewName;
        width?: number;
        height?: number;
    }): Promise<Images>;
    connectedCallback(): void;
    disconnectedCallback(): void;
    get ego(): (LanePosition & Point) | null;
    get egoStatus(): EgoStatus | null;
    fit(): void;
    flyTo(options: CameraOptions): void;
    getActorPose(id: Actor['id']): ActorPose | null;
    getCamera(): Required<CameraOptions> | null;
    getEgoPose(): ActorPose | null;
    getState(): ViewerState;
    getStatistics(): Statistics | null;
    get layer(): MapLayer | null;
    limits?: Partial<Limits>;
    get map(): RoadMap | null;
    set map(map: RoadMap | null);
    static readonly observedAttributes: readonly string[];
    open(source: Blob | URL | string): void;
    pick(clientX: number, clientY: number): Promise<(LanePosition & Point) | null>;
    pickAt(fix: Fix): Promise<(LanePosition & Point) | null>;
    pickFeature(clientX: number, clientY: number): Promise<Feature | null>;
    get playback(): Playback | null;
    pointAt(clientX: number, clientY: number): Promise<Point | null>;
    get route(): Route | null;
    get selected(): Feature | null;
    set selected(feature: Selectable | null);
    setActors(actors: readonly Actor[]): void;
    setCamera(options: CameraOptions): void;
    setEgo(pose: EgoPose | null): void;
    setModel(kind: string, source: ModelSource | null, options?: ModelOptions): Promise<void>;
    setRoute(route: Route | null): void;
    setSignalStates(states: Readonly<Record<string, SignalState>>, options?: SignalOptions): string[];
    setState(state: ViewerState): void;
    settled(): Promise<void>;
    signs?: readonly SignEntry[];
    get source(): Blob | null;
    get terrain(): Terrain | null;
    set terrain(terrain: Terrain | null);
    toBlob(options?: {
        type?: string;
        quality?: number;
    }): Promise<Blob>;
    toClient(point: Point): {
        clientX: number;
        clientY: number;
    } | null;
    get unknownSignals(): string[];
}

type LayerBrand = {
    readonly looks: Readonly<Record<Theme, LayerLook>>;
};

type LayerLook = {
    accent: string;
    ego: string | null;
    materials: Colors<TileMaterial>;
    laneTypes: Partial<Colors<TileMaterial>>;
    scenery: Colors<'ground' | 'haze' | 'sky' | 'glazing' | 'litWindow' | 'bank' | 'shadow' | 'verge' | 'lampPool' | 'lampHalo'> & {
        lampLens: string | null;
    };
    stopPlates: Colors<'ink' | 'stop' | 'wait' | 'go' | 'bar' | 'off'>;
    signalGlow: Colors<'red' | 'yellow' | 'green'>;
    actors: Colors<'car' | 'van' | 'truck' | 'bus' | 'motorcycle' | 'cyclist' | 'pedestrian' | 'other'>;
    vehicles: Colors<'glass' | 'trim' | 'tyre' | 'rim' | 'skin' | 'panel' | 'cloth' | 'headlamp' | 'tailLamp' | 'brakeLamp' | 'indicator' | 'reversingLamp' | 'litHeadlamp' | 'litTailLamp' | 'litBrakeLamp' | 'litIndicator' | 'litReversingLamp' | 'warning' | 'stale' | 'shade' | 'sky' | 'daylight'>;
    objectLight: Colors<'sun' | 'sky' | 'ground'>;
    labels: Colors<'text' | 'background' | 'border' | 'lightText' | 'darkText'>;
    opacities: Record<'shadow' | 'verge' | 'lampPool' | 'lampHalo' | 'signalGlow' | 'vehicleShadow' | 'vehicleCastShadow' | 'route', number>;
    widths: Record<'markScale' | 'markPixels' | 'routeMetres' | 'routePixels' | 'outlinePixels' | 'signalGlowScale', number>;
    font: {
        family: string;
        labelWeight: number;
        labelPixels: number;
    };
};

type LayerMemory = {
    meshes: number;
    wasm: number;
};

type Limits = {
    bytes: number;
    nesting: number;
    roadLength: number;
    networkLength: number;
    repeats: number;
    triangles: number;
};

type Line = Overlay & {
    startAt(metres: number): void;
    setStretch(from: number, to: number, options?: {
        fade?: number;
    }): void;
    setPoints(xyz: ArrayLike<number>, colors?: LineColors): void;
};

type LineColors = {
    colors?: ArrayLike<ColorRepresentation>;
    opacities?: ArrayLike<number>;
};

type LineOptions = LineColors & {
    color?: ColorRepresentation;
    opacity?: number;
    width?: number;
    minPixels?: number;
    chevrons?: boolean;
    showsThrough?: boolean;
};

type Listeners = {
    [Name in keyof ViewerEventDetails as `on${Name}`]?: (event: CustomEvent<ViewerEventDetails[Name]>) => void;
};

function listRules(): Rule[];

function listScenarios(files: Readonly<Record<string, MapSource>>): Promise<ScenarioEntry[]>;

function listTraces(source: string | Uint8Array | ArrayBuffer): TraceEntry[];

function listTraceVehicles(source: string | Uint8Array | ArrayBuffer, options?: Pick<TraceOptions, 'coordinates'>): string[];

function loadMap(source: MapSource, options?: LoadOptions): Promise<RoadMap>;

type LoadOptions = {
    signal?: AbortSignal;
    onProgress?: (progress: Progress) => void;
    limits?: Partial<Limits>;
    layer?: 'permanent' | 'temporary';
    signs?: readonly SignEntry[];
    threads?: number;
    cache?: boolean | MapCache;
    onRoads?: (lines: Float64Array) => void;
};

function loadScenario(source: MapSource, options?: ScenarioOptions): Promise<Scenario>;

function loadTranslator(language: string): Promise<Translator>;

type LocateOptions = {
    hint?: number;
    types?: string[];
    maxDistance?: number;
};

type Manoeuvre = {
    type: 'turn' | 'change' | 'exit';
    direction: 'left' | 'right' | 'back';
    distance: number;
    position: Point;
    key: number;
    roundaboutExit?: number;
    roundaboutTurn?: number;
};

type MapCache = {
    get(key: string): Blob | null | undefined | Promise<Blob | null | undefined>;
    set(key: string, entry: Blob): unknown;
};

interface MapDocument extends ElementEdits, MapEdits, Checking, Fixing {
    readonly canRedo: boolean;
    readonly canUndo: boolean;
    dispose(): void;
    redo(): boolean;
    readonly revision: number;
    save(): Uint8Array<ArrayBuffer>;
    transaction<Result>(edits: () => Result): Result;
    undo(): boolean;
}

interface MapEdits {
    addLane(where: LaneRange, lane?: NewLane): void;
    addObject(place: Placement_2, attributes?: NewAttributes): string;
    addSignal(place: Placement_2, attributes?: NewAttributes): string;
    crop(area: CropArea): void;
    deleteElement(xpath: string): void;
    deleteRoad(id: string): void;
    linkLanes(from: LanePlace, to: LanePlace): void;
    moveElement(xpath: string, place: Placement_2): string;
    removeLane(where: LaneRange): void;
    setGeoreference(definition: string | null, options?: {
        offset?: HeaderOffset | null;
    }): void;
    setLaneType(where: LaneRange, type: string): void;
    setLaneWidth(where: LaneRange, metres: number, options?: WidthOptions): void;
    setRoadMark(where: LaneRange, mark: RoadMarkChange): void;
    setSpeedLimit(where: RoadRange, metresPerSecond: number): void;
    unlinkLanes(from: LanePlace, to: LanePlace): void;
}

interface MapLayer {
    addBoxes(boxes: readonly OverlayBox[]): Overlay;
    addLine(xyz: ArrayLike<number>, options?: LineOptions): Line;
    addMarker(at: Point & {
        heading?: number;
    }, options?: MarkerOptions): Marker;
    addObject(object: Object3D, origin?: Point): Overlay;
    addPoints(xyz: ArrayLike<number>, options?: MarkerOptions): Overlay;
    capture(renderer: WebGLRenderer, camera: Camera, options: {
        width: number;
        height: number;
        scene?: Object3D;
    }): Promise<Images>;
    dispose(): void;
    drawOutline(renderer: WebGLRenderer, camera: Camera): void;
    fromScene(vector: Vector3): Point;
    getActorPose(id: Actor['id']): ActorPose | null;
    getEgoPose(): ActorPose | null;
    readonly memory: LayerMemory;
    readonly object: Object3D;
    pick(renderer: WebGLRenderer, camera: Camera, ndc: {
        x: number;
        y: number;
    }): Promise<(LanePosition & Point) | null>;
    pickAt(renderer: WebGLRenderer, fix: Fix): Promise<(LanePosition & Point) | null>;
    pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: {
        x: number;
        y: number;
    }): Promise<Feature | null>;
    prepare(renderer: WebGLRenderer, camera: Camera): Promise<void>;
    readonly ready: Promise<void>;
    setActors(actors: readonly Actor[]): void;
    setEgoVehicle(vehicle: Omit<Actor, 'id'> | null): void;
    setHighlight(keys: {
        hovered?: number;
        selected?: number;
        driven?: readonly number[];
    }): void;
    setLaneTints(tints: Iterable<readonly [key: number, color: ColorRepresentation]>): void;
    setLaneValues(values: Iterable<readonly [key: number, value: number]>, ramp?: Ramp): void;
    setModel(kind: string, source: ModelSource | null, options?: ModelOptions): Promise<void>;
    setRoadTexture(texture: Texture | null): void;
    setSignalStates(states: Readonly<Record<string, SignalState>>, options?: SignalOptions): string[];
    setStyle(style: Partial<MapStyle>): void;
    toScene(point: Point): Vector3;
    update(renderer: WebGLRenderer, camera: Camera): void;
}

type MapLayerOptions = {
    up?: 'y' | 'z';
    origin?: Point;
    onChange?: () => void;
    onError?: (error: unknown) => void;
    style?: Partial<MapStyle>;
    memoryBudget?: number;
};

type MapObject = Placement & {
    key: number;
    id: string;
    name: string;
    type: string;
    subtype: string;
    dynamic: boolean;
    length: number | null;
    width: number | null;
    height: number | null;
    radius: number | null;
    validLength: number | null;
    invalidated: boolean;
    temporary: boolean;
    arrows: Arrow[];
    position: Point;
    heading: number;
    repeats: {
        s: number;
        length: number;
        distance: number;
    }[];
    references: (Placement & {
        position: Point;
    })[];
    parkingAccess: string | null;
    line: number;
};

type MapSource = Uint8Array | ArrayBuffer | Blob | Response | ReadableStream | URL | string;

type MapStyle = {
    theme: Theme;
    laneColors: LaneColors;
    marks: boolean;
    arrows: boolean;
    objects: boolean;
    stopLines?: boolean;
    sky?: boolean;
    ground?: boolean;
    quality?: 'high' | 'low';
    accent: ColorRepresentation | null;
    brand?: LayerBrand | null;
};

type MarkedArea = (Obstacle | {
    shape: 'convex';
    points: readonly PlanPoint[];
    bottom: number;
    top: number;
}) & {
    cost: number;
};

type Marker = Overlay & {
    moveTo(at: Point & {
        heading?: number;
    }): void;
};

type MarkerOptions = {
    color?: ColorRepresentation;
    size?: number;
    minPixels?: number;
};

type MarkMesh = TileMesh & {
    coords: Float32Array;
    dashes: Float32Array;
};

type Match = LanePosition & Point & {
    confidence: number;
};

type MatchedTrace = {
    positions: (Match | null)[];
    runs: number[][];
};

interface Matcher {
    reset(): void;
    update(fix: TraceFix): Match | null;
}

type MatchOptions = {
    accuracy?: number;
    maxDistance?: number;
};

type Measures = {
    time: number;
    distance: number;
    maxSpeed: number;
    minTimeToCollision: number | null;
    minHeadway: number | null;
    maxAcceleration: number;
    maxBraking: number;
    maxLateralAcceleration: number;
    maxJerk: number;
    maxLateralJerk: number;
    rmsAcceleration: number;
    rmsJerk: number;
};

type ModelOptions = {
    forward?: '+x' | '-x' | '+y' | '-y' | '+z' | '-z';
    up?: '+y' | '+z';
};

type ModelSource = Object3D | URL | string | Blob | ArrayBuffer | Uint8Array;

type Named<Item> = {
    [Field in keyof Item]?: unknown;
} & {
    id: string;
};

const NAV_DEFAULTS: Readonly<NavSettings>;

type NavArea = 'pavement' | 'crosswalk' | 'road' | 'grass' | 'other';

type NavGeometry = {
    triangles: Record<NavArea, Float32Array>;
    lines: Record<'outline' | 'inner' | 'tiles', Float32Array>;
};

interface NavMesh {
    addObstacle(obstacle: Obstacle): number;
    dispose(): void;
    findPath(from: Point, to: Point): NavPath;
    geometry(): NavGeometry;
    readonly mode: NavMode;
    nearestPoint(point: Point, options?: {
        maxDistance?: number;
    }): (Point & {
        area: NavArea;
    }) | null;
    readonly obstacles: ReadonlyMap<number, Obstacle>;
    readonly origin: Point;
    randomPoint(options?: {
        areas?: readonly NavArea[];
        random?: () => number;
    }): (Point & {
        area: NavArea;
    }) | null;
    raycast(from: Point, to: Point): (Point & {
        distance: number;
        normal: Point;
    }) | null;
    removeObstacle(id: number): void;
    readonly report: NavReport;
    save(): Uint8Array<ArrayBuffer>;
}

type NavMode = 'solo' | 'tiled' | 'dynamic';

type NavOptions = Partial<NavSettings> & {
    mode?: NavMode;
    partition?: 'watershed' | 'monotone' | 'layers';
    carriageway?: 'costly' | 'forbidden';
    costs?: Partial<Record<Exclude<NavArea, 'other'>, number>>;
    areas?: readonly MarkedArea[];
    bounds?: {
        min: PlanPoint;
        max: PlanPoint;
    };
    signal?: AbortSignal;
    onProgress?: (progress: Progress) => void;
};

type NavPath = {
    points: Float64Array;
    length: number;
    complete: boolean;
};

type NavReport = {
    times: Record<string, number>;
    triangles: number;
    tiles: number;
    polygons: number;
    warnings: string[];
};

type NavSettings = {
    cellSize: number;
    cellHeight: number;
    agentHeight: number;
    agentRadius: number;
    agentClimb: number;
    agentSlope: number;
    regionMinSize: number;
    regionMergeSize: number;
    edgeMaxLength: number;
    edgeMaxError: number;
    verticesPerPolygon: number;
    detailDistance: number;
    detailMaxError: number;
    tileSize: number;
};

type NavTriangles = {
    positions: Float32Array | Float64Array;
    indices: Uint16Array | Uint32Array;
    origin?: Point;
    areas?: Uint8Array;
};

function nearestOnArc(point: PlanPoint, arc: Arc): {
    point: Point;
    along: number;
    distance: number;
};

type NearestOptions<Item> = {
    count?: number;
    maxDistance?: number;
    filter?: (item: Item) => boolean;
};

type Neighbour = {
    key: number;
    sameDirection: boolean;
    changes: {
        sStart: number;
        sEnd: number;
    }[];
};

type Neighbours = Record<'own' | 'left' | 'right', SensedLane | null>;

type NewAttributes = Record<string, string | number>;

type NewLane = WidthOptions & {
    type?: string;
    width?: number;
};

type ObjectPart = {
    kind: 'outline' | 'hole' | 'skeleton' | 'border' | 'marking';
    closed: boolean;
    type: string | null;
    width: number | null;
    height: number | null;
    lineLength: number | null;
    spaceLength: number | null;
    points: (Point & {
        height: number | null;
        radius: number | null;
    })[];
};

type ObjOptions = {
    up?: 'y' | 'z';
    scale?: number;
};

type Observation = {
    time: number;
    speed: number;
    yawRate: number;
    lane: {
        lateral: number;
        headingError: number;
        speedLimit: number | null;
    } | null;
    borders: LaneBorders;
    radar: Pick<Echo, 'range' | 'azimuth' | 'radialSpeed' | 'intensity'>[];
    gap: number | null;
    route: {
        x: number;
        y: number;
    }[];
    distanceToGoal: number | null;
    objects: TrackedObject[];
    horizon: EgoHorizon;
    neighbours: Neighbours;
};

type Obstacle = {
    shape: 'box';
    center: Point;
    size: Point;
    heading?: number;
} | {
    shape: 'cylinder';
    center: Point;
    radius: number;
    height: number;
};

function openDocument(source: MapSource, options?: DocumentOptions): Promise<MapDocument>;

type OrientedBox = Pose & {
    length: number;
    width: number;
    height: number;
};

type OtherParty = {
    id: number;
    kind: RoadUserKind;
};

type Overlay = {
    remove(): void;
};

type OverlayBox = {
    center: Point;
    size: Point;
    heading?: number;
    color?: string | number;
};

type ParameterValues = Readonly<Record<string, string | number | boolean>>;

type Pedestrians = {
    count: number;
    state: ArrayLike<'walking' | 'waiting' | 'crossing'>;
} & Record<'id' | 'x' | 'y' | 'z' | 'heading' | 'speed', ArrayLike<number>>;

type Place = {
    x: number;
    y: number;
};

type Placed = Pick<RoadMap, 'bounds'> & {
    header: Partial<RoadMap['header']> & Pick<RoadMap['header'], 'geoReference' | 'offset'>;
};

type Placement = {
    road: string;
    s: number;
    t: number;
    orientation: '+' | '-' | 'none';
    validity: {
        fromLane: number;
        toLane: number;
        layer?: 'temporary';
    }[];
};

type Placement_2 = {
    road: string;
    s: number;
    t: number;
} | {
    x: number;
    y: number;
};

type PlanPoint = {
    x: number;
    y: number;
    z?: number;
};

interface Playback {
    readonly duration: number;
    pause(): void;
    readonly paused: boolean;
    play(): void;
    seek(time: number): void;
    speed: number;
    readonly time: number;
}

type Point = {
    x: number;
    y: number;
    z: number;
};

type Pose = Point & {
    heading: number;
    pitch: number;
    roll: number;
};

function poseFromEngine(transform: EngineTransform, frame?: EngineFrame): Pose;

function poseToEngine(pose: Fix & Partial<Pose>, frame?: EngineFrame): EngineTransform;

type PresetName = 'porcelain' | 'dune' | 'neon' | 'contrast';

type Progress = {
    stage: string;
    loaded: number;
    total?: number;
};

type Properties = Partial<Omit<ViewerAttributes, keyof HTMLElement> & Pick<LanewayViewer, 'map' | 'limits' | 'signs'>> & {
    brand?: Brand | ResolvedBrand | string | null;
};

type RadarOptions = {
    range?: number;
    fieldOfView?: number;
    resolution?: number;
    rangeNoise?: number;
    azimuthNoise?: number;
    speedNoise?: number;
};

type RailSwitch = {
    id: string;
    name: string;
    setting: string;
    mainTrack: TrackPlace;
    sideTrack: TrackPlace;
    partner: string | null;
    position: Point | null;
};

type Ramp = {
    min?: number;
    max?: number;
    colors?: readonly ColorRepresentation[];
};

function readExcerpts(source: Uint8Array | ArrayBuffer | Blob | URL | string, options?: LoadOptions): Promise<Excerpt[]>;

function readHeights(source: Blob | Uint8Array | ArrayBuffer, given?: HeightFileOptions): Promise<HeightFile>;

function readLines(source: MapSource, first: number, last?: number): Promise<string[]>;

function readObj(source: string | Uint8Array | ArrayBuffer, options?: ObjOptions): NavTriangles;

function readRecording(source: MapSource, options?: RecordingOptions): Promise<Recording>;

function readTrace(source: string | Uint8Array | ArrayBuffer, options?: TraceOptions): Trace;

type RecordedActor = {
    id: string | number;
    kind: RoadUserKind;
    variant?: 'van' | 'motorcycle';
    x: number;
    y: number;
    z?: number;
    heading: number;
    speed: number;
    length: number;
    width: number;
    height: number;
    lights?: Partial<Record<RecordedLight, 'on' | 'flashing'>>;
};

type RecordedLight = 'daytimeRunningLights' | 'lowBeam' | 'highBeam' | 'fogLights' | 'fogLightsFront' | 'fogLightsRear' | 'brakeLights' | 'warningLights' | 'indicatorLeft' | 'indicatorRight' | 'reversingLights' | 'licensePlateIllumination' | 'specialPurposeLights';

type RecordedMap = {
    text: string | null;
    name: string | null;
    georeference: string | null;
    offset: (Point & {
        heading: number;
    }) | null;
};

type RecordedObject = Pick<RecordedActor, 'id' | 'kind' | 'length' | 'width' | 'height'> & {
    name: string;
    category: string;
    first: number;
    last: number;
};

type RecordedSignals = Record<string, 'off' | 'red' | 'redYellow' | 'yellow' | 'green'>;

interface Recorder {
    add(frame: RecorderFrame | Simulation): boolean;
    readonly frames: number;
    save(format: 'csv' | 'osi'): Promise<Blob>;
    toRecording(): Recording;
}

type RecorderFrame = {
    readonly time: number;
    readonly actors: readonly RecordedActor[];
    readonly signals?: Readonly<RecordedSignals>;
};

type RecorderOptions = {
    interval?: number;
    host?: string | number;
    mapName?: string;
    map?: RoadMap;
};

interface Recording {
    actorAt(id: string | number, time: number): RecordedActor | undefined;
    actorsAt(time: number): RecordedActor[];
    readonly duration: number;
    readonly format: RecordingFormat;
    readonly host: string | number | null;
    readonly layout: string;
    readonly map: RecordedMap;
    readonly objects: readonly RecordedObject[];
    signalsAt(time: number, map?: RoadMap): RecordedSignals;
    readonly startTime: number;
    readonly times: ArrayLike<number>;
    readonly warnings: readonly RecordingWarning[];
}

type RecordingColumn = 'time' | 'frame' | 'id' | 'x' | 'y' | 'z' | 'heading' | 'speed' | 'vx' | 'vy' | 'length' | 'width' | 'height' | 'kind' | 'lights';

type RecordingFormat = 'csv' | 'fcd' | 'osi' | 'mcap';

type RecordingOptions = {
    format?: RecordingFormat;
    columns?: Partial<Record<RecordingColumn, string>>;
    frameRate?: number;
    meta?: readonly MapSource[];
    topic?: string;
    shift?: {
        x: number;
        y: number;
        z?: number;
    };
    signal?: AbortSignal;
    onProgress?: (progress: Progress) => void;
};

type RecordingWarning = {
    code: string;
    message: string;
    line?: number;
    count: number;
};

type Regulation = {
    for: 'roads' | 'signals';
    type: string;
    subtype: string | null;
    semantics: Semantic[];
};

type ReportFormat = 'xqar' | 'sarif' | 'html';

function reportOf(files: readonly CheckedFile[], format: ReportFormat, options?: ReportOptions): Promise<string>;

type ReportOptions = {
    rules?: readonly Rule[];
    version?: string;
};

function resolveBrand(brand?: Brand | PresetName): ResolvedBrand;

type ResolvedBrand = Omit<LayerBrand, 'looks'> & {
    readonly looks: Readonly<Record<Theme, BrandLook>>;
};

type Road = {
    id: string;
    name: string;
    length: number;
    junction: string | null;
    sections: {
        sStart: number;
        sEnd: number;
        keys: number[];
    }[];
    rule: 'RHT' | 'LHT';
    predecessor: RoadLink | null;
    successor: RoadLink | null;
    types: {
        s: number;
        type: string;
        country: string | null;
        speedLimit: number | null;
    }[];
    geometry: RoadGeometry[];
    line: number;
};

type RoadGeometry = Point & {
    s: number;
    length: number;
    heading: number;
} & ({
    type: 'line' | 'arc' | 'spiral';
    curvatureStart: number;
    curvatureEnd: number;
}
/** `u` and `v` hold the terms a to d. A `poly3` has u(p) = p, and a `paramPoly3`'s p runs from 0 to `parameterEnd`. */
| {
    type: 'poly3' | 'paramPoly3';
    u: number[];
    v: number[];
    parameterEnd: number;
});

type RoadLink = {
    type: 'road' | 'junction';
    id: string;
    contactPoint: 'start' | 'end' | null;
    s: number | null;
    direction: '+' | '-' | null;
};

interface RoadMap extends GraphQueries, GuidanceQueries, SpatialQueries {
    readonly bounds: {
        min: Point;
        max: Point;
    };
    buildMesh(options?: {
        tolerance?: number;
    }): {
        tiles: Tile[];
    };
    readonly controllers: readonly Controller[];
    readonly diagnostics: readonly Diagnostic[];
    dispose(): void;
    readonly header: Header;
    junction(id: string): Junction;
    readonly junctionGroups: readonly JunctionGroup[];
    readonly junctionIds: readonly string[];
    lane(key: number): Lane;
    laneBorders(key: number, options?: {
        tolerance?: number;
    }): {
        left: BorderPiece[];
        right: BorderPiece[];
    };
    readonly laneCount: number;
    laneKey(at: LaneAddress): number;
    lanePoint(at: LaneAddress): Point & {
        heading: number;
        t: number;
        width: number;
    };
    laneProperties(at: LaneAddress, options?: {
        vehicle?: Vehicle;
        direction?: 1 | -1;
    }): LaneProperties;
    locate(fix: Fix, options?: LocateOptions): (LanePosition & Point) | null;
    locateAll(fix: Fix, options?: LocateOptions): (LanePosition & Point)[];
    locateMany(xyz: Float64Array, options?: LocateOptions): {
        keys: Uint32Array;
        s: Float64Array;
        t: Float64Array;
    };
    objectParts(key: number): ObjectPart[];
    readonly objects: readonly MapObject[];
    readonly regulations: readonly Regulation[];
    road(id: string): Road;
    readonly roadIds: readonly string[];
    roadPoint(at: {
        road: string;
        s: number;
        t: number;
    }): Point & {
        heading: number;
    };
    readonly roundabouts: readonly Roundabout[];
    readonly signals: readonly Signal[];
    readonly stations: readonly Station[];
    readonly switches: readonly RailSwitch[];
}

type RoadMark = {
    type: string;
    color: string;
    weight: 'standard' | 'bold';
    width: number | null;
    laneChange: 'both' | 'increase' | 'decrease' | 'none';
    height: number | null;
    material: string | null;
};

type RoadMarkChange = {
    type: string;
    color?: string;
    width?: number;
    laneChange?: string;
};

type RoadRange = {
    road: string;
    lane?: number;
    sStart?: number;
    sEnd?: number;
};

type RoadStretch = {
    road: string;
    sStart: number;
    sEnd: number;
};

type RoadUser = Vehicle | 'tram' | 'pedestrian';

type RoadUserKind = 'car' | 'truck' | 'bus' | 'cyclist' | 'pedestrian' | 'other';

type Roundabout = {
    group: string | null;
    centre: Point | null;
    radius: number | null;
    junctions: string[];
    roads: string[];
};

type Route = {
    length: number;
    duration: number;
    steps: RouteStep[];
    manoeuvres: Manoeuvre[];
    points: Float64Array;
};

type RouteOptions = {
    laneChanges?: boolean;
    cost?: 'distance' | 'time';
    vehicle?: Vehicle;
};

type RouteStep = {
    key: number;
    road: string;
    section: number;
    lane: number;
    sStart: number;
    sEnd: number;
};

interface RTree<Item> {
    add(items: readonly Item[]): void;
    crossing(segment: Segment, filter?: (item: Item) => boolean): Item[];
    dispose(): void;
    nearest(point: PlanPoint, options?: NearestOptions<Item>): {
        item: Item;
        distance: number;
    }[];
    readonly size: number;
    within(box: {
        min: PlanPoint;
        max: PlanPoint;
    }, filter?: (item: Item) => boolean): Item[];
}

type Rule = {
    id: string;
    severity: Severity;
    description: string;
};

type RunOptions = {
    tick?: number;
    seed?: number;
    vehicles?: number;
    mix?: TrafficMix;
};

type SavedState = {
    readonly time: number;
    readonly byteLength: number;
};

function scaleCubic(cubic: Cubic, factor: number): Cubic;

interface Scenario {
    createDemo(options?: DriveOptions): ScenarioDemo;
    createRun(options?: RunOptions): ScenarioRun;
    readonly description: string;
    readonly diagnostics: readonly ScenarioDiagnostic[];
    dispose(): void;
    readonly distribution: Distribution | null;
    readonly ego: string | null;
    readonly entities: readonly EntityInfo[];
    readonly files: Readonly<Record<string, Uint8Array>>;
    readonly map: RoadMap;
    readonly mapPath: string | null;
    readonly parameters: readonly ScenarioParameter[];
    readonly path: string;
    readonly storyboard: readonly StoryboardElement[];
    vary(variant: Variant): Promise<Scenario>;
}

type ScenarioActor = Point & {
    id: string | number;
    kind: RoadUserKind;
    variant?: 'van' | 'motorcycle';
    heading: number;
    speed: number;
    length: number;
    width: number;
    height: number;
    lights?: Entity['lights'];
};

interface ScenarioDemo extends Demo {
    readonly entity: string;
    nameOf(id: number): string | undefined;
    readonly run: ScenarioRun;
}

type ScenarioDiagnostic = Diagnostic & {
    file: string;
};

type ScenarioEntry = {
    path: string;
    kind: 'scenario' | 'distribution';
    description: string;
};

type ScenarioOptions = Variant & {
    files?: Readonly<Record<string, MapSource>>;
    path?: string;
    signal?: AbortSignal;
};

type ScenarioParameter = {
    name: string;
    type: 'double' | 'int' | 'boolean' | 'string' | 'dateTime';
    value: string;
    declared: string;
};

interface ScenarioRun {
    readonly actors: ScenarioActor[];
    readonly diagnostics: ScenarioDiagnostic[];
    dispose(): void;
    readonly entities: readonly Entity[];
    readonly environment: Environment;
    readonly finished: boolean;
    hash(): string;
    restore(state: SavedState): void;
    save(): SavedState;
    seek(time: number): void;
    readonly signals: Record<string, 'off' | 'red' | 'redYellow' | 'yellow' | 'green'>;
    readonly states: ElementState[];
    step(seconds: number): void;
    readonly time: number;
    readonly transitions: Transition[];
    readonly variables: Record<string, string | number | boolean>;
}

type Score = {
    score: number;
    completion: number;
    penalty: number;
    isFinished: boolean;
    finish: 'goal' | 'blocked' | 'offRoute' | null;
    events: readonly Readonly<ScoreEvent>[];
    unlistedEvents: number;
    measures: Measures;
};

type ScoreEvent = EventBase & ({
    kind: 'collision';
    other: OtherParty;
    isAtFault: boolean;
    cause: CollisionCause;
    relativeSpeed: number;
} | {
    kind: 'redLight';
    signal: string;
    state: 'red' | 'yellow';
} | {
    kind: 'stopSign';
    signal: string;
} | {
    kind: 'giveWay';
    other: OtherParty;
    cause: 'priority' | 'turn' | 'pedestrian';
} | {
    kind: 'speeding';
    speedLimit: number;
} | {
    kind: 'offRoad' | 'wrongDirection' | 'blocked' | 'offRoute';
});

type Segment = {
    start: PlanPoint;
    end: PlanPoint;
};

type Selectable = Feature | {
    type: 'signal';
    key: number;
    signal: Named<Signal>;
} | {
    type: 'object';
    key: number;
    object: Named<MapObject>;
};

type Semantic = {
    element: string;
    type: string | null;
    value: number | null;
    unit: string | null;
    users: RoadUser[];
};

type SensedLane = {
    oncoming: boolean;
    mayChange: boolean;
    changeLength: number;
    offset: number;
    width: number;
    centre: SensedPoint[];
    ahead: LaneUser | null;
    behind: LaneUser | null;
};

type SensedPoint = {
    x: number;
    y: number;
};

function setAssetUrls(urls: AssetUrls): void;

type Severity = 'error' | 'warning' | 'info';

function shiftCubic(cubic: Cubic, by: number): Cubic;

type Signal = Placement & {
    key: number;
    id: string;
    name: string;
    kind: SignalKind;
    meaning: SignMeaning;
    basis: 'semantics' | 'catalogue' | 'code' | 'guess' | null;
    country: string;
    countryRevision: string;
    type: string;
    subtype: string;
    value: number | null;
    unit: string | null;
    text: string;
    speedLimit: number | null;
    speed: number | null;
    arrows: Arrow[];
    users: RoadUser[];
    conditions: ('time' | 'weather' | 'vehicle')[];
    startsAfter: number | null;
    lastsFor: number | null;
    plateOf: number | null;
    board: number | null;
    semantics: Semantic[];
    displays: {
        type: string | null;
        index: number | null;
        v: number;
        z: number;
        width: number | null;
        height: number | null;
    }[];
    invalidated: boolean;
    temporary: boolean;
    dynamic: boolean;
    length: number | null;
    width: number | null;
    height: number | null;
    position: Point;
    heading: number;
    lanes: number[];
    references: (Placement & {
        position: Point;
    })[];
    links: {
        elementType: string;
        id: string;
        type: string;
    }[];
    dependencies: {
        id: string;
        type: string;
    }[];
    controllers: string[];
    line: number;
};

type SignalKind = 'trafficLight' | 'pedestrianLight' | 'stop' | 'giveWay' | 'speedLimit' | 'speedLimitEnd' | 'priority' | 'noEntry' | 'stopLine' | 'crosswalk' | 'arrow' | 'word' | 'minimumSpeed' | 'minimumSpeedEnd' | 'advisorySpeed' | 'advisorySpeedEnd' | 'rightOfWay' | 'mandatory' | 'prohibition' | 'warning' | 'information' | 'marker' | 'marking' | 'supplementary' | 'variableSign' | 'board' | 'other';

type SignalOptions = {
    ignoreUnknown?: boolean;
};

type SignalState = 'off' | 'red' | 'redYellow' | 'yellow' | 'green';

type SignEntry = {
    country?: string;
    revision?: string;
    type: string;
    subtype?: string;
    meaning: SignMeaning;
    speed?: number;
    users?: RoadUser[];
    arrows?: Arrow[];
};

type SignMeaning = 'other' | 'trafficLight' | 'tramLight' | 'pedestrianLight' | 'pedestrianCycleLight' | 'cycleLight' | 'stop' | 'allWayStop' | 'giveWay' | 'priority' | 'priorityAtJunction' | 'priorityEnd' | 'priorityToTheRight' | 'giveWayToOncoming' | 'priorityOverOncoming' | 'roundabout' | 'levelCrossing' | 'turnOnRed' | 'noTurnOnRed' | 'speedLimit' | 'speedZone' | 'truckSpeedLimit' | 'timedSpeedLimit' | 'speedLimitEnd' | 'speedZoneEnd' | 'allLimitsEnd' | 'minimumSpeed' | 'minimumSpeedEnd' | 'advisorySpeed' | 'advisorySpeedEnd' | 'stopLine' | 'crosswalk' | 'arrow' | 'word' | 'waitingLine' | 'cycleCrossing' | 'marking' | 'mandatory' | 'mandatoryDirection' | 'keepLeft' | 'keepRight' | 'oneWay' | 'cyclePath' | 'footpath' | 'sharedPath' | 'busLane' | 'pedestrianZone' | 'pedestrianZoneEnd' | 'cycleStreet' | 'cycleStreetEnd' | 'noEntry' | 'prohibition' | 'noVehicles' | 'noMotorVehicles' | 'noTrucks' | 'noMotorcycles' | 'noCycles' | 'noPedestrians' | 'noTurn' | 'noOvertaking' | 'noOvertakingEnd' | 'noTruckOvertaking' | 'noTruckOvertakingEnd' | 'weightLimit' | 'widthLimit' | 'heightLimit' | 'lengthLimit' | 'noStopping' | 'noParking' | 'warning' | 'bend' | 'roadNarrows' | 'roadWorks' | 'lightsAhead' | 'pedestrians' | 'children' | 'cyclists' | 'animals' | 'slippery' | 'uneven' | 'information' | 'destination' | 'streetName' | 'parking' | 'busStop' | 'pedestrianCrossing' | 'tunnel' | 'deadEnd' | 'town' | 'townEnd' | 'livingStreet' | 'livingStreetEnd' | 'motorway' | 'motorwayEnd' | 'expressway' | 'expresswayEnd' | 'marker' | 'supplementary' | 'allWay' | 'inDistance' | 'forDistance' | 'atTimes' | 'inWeather' | 'forSpecialVehicles' | 'onlyCars' | 'onlyTrucks' | 'onlyBuses' | 'onlyHeavyVehicles' | 'onlyMotorcycles' | 'onlyCycles' | 'onlyTrams' | 'exceptCars' | 'exceptTrucks' | 'exceptBuses' | 'exceptTaxis' | 'exceptDelivery' | 'exceptMotorcycles' | 'exceptCycles' | 'variableSign' | 'board';

interface Simulation {
    readonly actors: StagedActor[];
    addActor(actor: ActorOptions): number;
    readonly collisions: Collision[];
    dispose(): void;
    readonly distanceToGoal: number | null;
    readonly ego: EgoState | null;
    follow(route: Pick<Route, 'points'>): void;
    hash(): string;
    horizon(options?: {
        length?: number;
    }): EgoHorizon;
    laneBorders(options?: {
        spacing?: number;
        length?: number;
    }): LaneBorders;
    moveActor(id: number, changes: ActorChanges): void;
    neighbours(): Neighbours;
    objects(options?: {
        range?: number;
    }): TrackedObject[];
    readonly pedestrians: Pedestrians;
    readonly placed: number;
    radar(): Echo[];
    removeActor(id: number): void;
    restore(state: SavedState): void;
    save(): SavedState;
    readonly score: Score;
    setControl(control: Control): void;
    setLight(id: string, state: 'red' | 'yellow' | 'green' | null): void;
    setRoute(route: Pick<Route, 'points'> | null): void;
    readonly signals: Record<string, 'red' | 'yellow' | 'green'>;
    step(seconds: number): void;
    readonly time: number;
    readonly vehicles: Vehicles;
}

type SimulationOptions = {
    seed: number;
    vehicles: number;
    mix?: TrafficMix;
    ego?: LaneAddress;
    egoSpeed?: number;
    actors?: readonly ActorOptions[];
    tick?: number;
    vehicle?: VehicleOptions;
    radar?: RadarOptions;
    pedestrians?: {
        count: number;
        navMesh: NavMesh;
    };
};

type Sketch = {
    xodr: string;
    mesh: {
        origin: Point;
        positions: Float32Array;
        uvs: Float32Array;
        indices: Uint16Array | Uint32Array;
    };
    length: number;
    error: {
        max: number;
        rms: number;
    };
    problems: SketchProblem[];
    junctionCount: number;
    crossings: SketchCrossing[];
};

type SketchBridge = {
    roads: readonly [number, number];
    position: Place;
    top: 0 | 1;
};

type SketchCrossing = {
    roads: [number, number];
    position: Point;
    top: 0 | 1 | null;
    isMade: boolean;
};

type SketchOptions = {
    lanes?: number;
    laneWidth?: number;
    pavementWidth?: number;
    lift?: number;
    tileLength?: number;
    maxGrade?: number;
    name?: string;
    geoReference?: string;
    junctions?: boolean;
    bridges?: readonly SketchBridge[];
};

type SketchProblem = {
    code: 'steep-grade' | 'steep-bank' | 'poor-fit' | 'crossing' | 'branch' | 'cut-off' | 'no-ramp' | 'one-way' | 'cramped' | 'sharp-angle';
    message: string;
    road: number;
    position: Point;
};

function sketchRoad(terrain: Terrain, controlPoints: readonly Place[], options?: SketchOptions): Sketch;

function sketchRoads(terrain: Terrain, roads: readonly (readonly Place[])[], options?: SketchOptions): Sketch;

interface SpatialQueries {
    lanesCrossed(line: readonly PlanPoint[]): LaneCrossing[];
    nearestLanes(fix: Fix, options?: NearestOptions<LanePosition> & {
        types?: string[];
    }): (LanePosition & Point)[];
    nearestObjects(point: PlanPoint, options?: NearestOptions<MapObject>): {
        object: MapObject;
        distance: number;
    }[];
    nearestSignals(point: PlanPoint, options?: NearestOptions<Signal>): {
        signal: Signal;
        distance: number;
    }[];
    withinBox(box: {
        min: PlanPoint;
        max: PlanPoint;
    }): {
        lanes: number[];
        signals: Signal[];
        objects: MapObject[];
    };
}

type StagedActor = Required<ActorBody> & Point & {
    id: number;
    heading: number;
};

type Staleness = {
    ego: boolean;
    actors: boolean;
    signals: boolean;
};

type Station = {
    id: string;
    name: string;
    type: string;
    platforms: (RoadStretch & {
        id: string;
        name: string;
        side: 'left' | 'right';
        position: Point | null;
    })[];
};

type Statistics = {
    frames: number;
    frameMs: number;
    gpuMs: number | null;
    drawCalls: number;
    triangles: number;
    meshBytes: number;
    wasmBytes: number;
    geometries: number;
    textures: number;
    programs: number;
};

const STORED_ATTRIBUTES: readonly ['view', 'theme', 'layers', 'laneColors', 'laneLayer', 'hud', 'units', 'geoMode'];

type StoredFeature = ({
    type: 'lane';
} & LaneAddress) | {
    type: 'signal' | 'object';
    id: string;
    road: string;
    s: number;
    t: number;
} | {
    type: 'actor';
    id: string | number;
};

type StoredRoute = Pick<Route, 'length' | 'duration'> & {
    steps: Omit<RouteStep, 'key'>[];
    manoeuvres: (Omit<Manoeuvre, 'key'> & {
        step: number;
    })[];
    points: number[];
};

type StoryboardElement = {
    name: string;
    type: 'story' | 'act' | 'maneuverGroup' | 'maneuver' | 'event' | 'action';
    parent: number | null;
    file: string;
    line: number;
};

interface StreetLayer extends Pick<MapLayer, 'setActors' | 'setEgoVehicle' | 'getActorPose' | 'getEgoPose' | 'setModel' | 'setHighlight' | 'setLaneTints' | 'setLaneValues' | 'setSignalStates' | 'setStyle' | 'addLine' | 'addMarker' | 'addPoints' | 'addBoxes'> {
    readonly bounds: [west: number, south: number, east: number, north: number];
    readonly georeference: Georeference;
    readonly id: string;
    pick(point: CanvasPoint): Promise<(LanePosition & Point) | null>;
    pickFeature(point: CanvasPoint): Promise<Feature | null>;
    remove(): void;
    settled(): Promise<void>;
}

type StreetLayerOptions = {
    id?: string;
    before?: string;
    geo?: GeoOptions;
    heights?: 'flat' | 'real';
    heightOffset?: number;
    style?: Partial<MapStyle>;
    memoryBudget?: number;
    onError?: (error: unknown) => void;
};

function suggestTrip(map: RoadMap, start?: LaneAddress): Trip | null;

function sumCubics(first: Cubic, second: Cubic): Cubic;

type Table = {
    columns: string[];
    rows: TableRow[];
};

type TableCell = string | number | null;

type TableKind = 'roads' | 'junctions' | 'signals' | 'objects';

function tableOf(map: RoadMap, kind: TableKind): Table;

type TableRow = {
    cells: TableCell[];
    position?: Point;
    line?: number;
};

interface Terrain extends Readonly<Omit<HeightGrid, 'heights'>> {
    readonly bounds: {
        min: Point;
        max: Point;
    };
    dispose(): void;
    heightAt(x: number, y: number): number;
    raycast(from: Point, direction: Point): Point | null;
}

type TerrainObject = Object3D & {
    setStyle(style: TerrainStyle): void;
    dispose(): void;
};

type TerrainStyle = {
    theme?: 'light' | 'dark';
    brand?: {
        readonly looks: Record<'light' | 'dark', {
            terrain: Record<'lowland' | 'upland' | 'rock', string>;
        }>;
    } | null;
    screenError?: number;
};

type Theme = 'light' | 'dark';

type Tile = {
    origin: Point;
    lanes: LaneMesh;
    ground: TileMesh;
    marks: MarkMesh;
    objects: TileMesh;
    instances: Instances[];
};

const TILE_MATERIAL_NAMES: readonly ['driving', 'transit', 'biking', 'parking', 'shoulder', 'restricted', 'rail', 'walking', 'kerb', 'median', 'other', 'fill', 'kerbFace', 'concrete', 'metal', 'wall', 'roof', 'trunk', 'leaves', 'housing', 'patch', 'plain', 'arrow', 'grass', 'edge', 'white', 'yellow', 'blue', 'green', 'red', 'orange', 'violet', 'black'];

type TileMaterial = (typeof TILE_MATERIAL_NAMES)[number];

type TileMesh = {
    positions: Float32Array;
    normals: Int8Array;
    keys: Uint32Array;
    indices: Uint16Array | Uint32Array;
};

function toCsv(table: Table): string;

type Tolerances = {
    gap: number;
    step: number;
    kink: number;
    widthChange: number;
    overlap: number;
    minWidth: number;
    maxWidth: number;
    minSpeed: number;
    maxSpeed: number;
    maxSlope: number;
    maxBanking: number;
    minRadius: number;
    geometryGap: number;
    geometryKink: number;
};

type Trace = {
    coordinates: 'map';
    points: (Fix & {
        time?: number;
    })[];
    skipped?: number;
    midnights?: number;
} | {
    coordinates: 'geo';
    points: (GeoFix & {
        time?: number;
    })[];
    skipped?: number;
    midnights?: number;
};

type TraceEntry = {
    coordinates: 'map' | 'geo';
    vehicle: string;
    isDefault: boolean;
    read(): Trace;
};

type TraceFix = Fix & {
    accuracy?: number;
    time?: number;
};

type TraceOptions = {
    coordinates?: 'map' | 'geo';
    vehicle?: string | number;
};

type TrackedObject = SensedPoint & {
    id: number;
    kind: RoadUserKind;
    heading: number;
    velocity: SensedPoint;
    length: number;
    width: number;
    height: number;
    lane: 'own' | 'left' | 'right' | null;
    along: number | null;
    lateral: number | null;
    hidden: boolean;
    path: SensedPoint[];
};

type TrackPlace = {
    road: string;
    s: number;
    direction: '+' | '-' | null;
};

type TrafficMix = {
    trucks?: number;
    buses?: number;
    cyclists?: number;
};

type Transition = {
    time: number;
    element: number;
    kind: 'start' | 'end' | 'stop' | 'skip';
};

type Translator = (message: string) => string | undefined;

type Trip = Pick<DemoSetup, 'start' | 'goal'>;

type Turn = 'left' | 'straight' | 'right' | 'back';

function unzipScenarios(source: MapSource): Promise<Record<string, Uint8Array>>;

type UserMesh = {
    positions: Float32Array | Float64Array;
    indices: Uint16Array | Uint32Array;
    origin?: Point;
    normals?: Float32Array;
    uvs?: Float32Array;
    keys?: Uint32Array;
    layer?: string;
    material?: string;
    color?: string;
};

type Variant = {
    variation?: number;
    parameters?: ParameterValues;
};

type Vehicle = 'passengerCar' | 'truck' | 'bus' | 'taxi' | 'motorcycle' | 'delivery' | 'emergency' | 'HOV' | 'bicycle';

type VehicleLight = 'daytimeRunningLights' | 'lowBeam' | 'highBeam' | 'fogLights' | 'fogLightsFront' | 'fogLightsRear' | 'brakeLights' | 'warningLights' | 'indicatorLeft' | 'indicatorRight' | 'reversingLights' | 'licensePlateIllumination' | 'specialPurposeLights';

type VehicleOptions = {
    mass?: number;
    wheelbase?: number;
    steeringRatio?: number;
    maxSteering?: number;
};

type Vehicles = {
    count: number;
    kind: ArrayLike<RoadUserKind>;
} & Record<'id' | 'x' | 'y' | 'z' | 'heading' | 'speed' | 'length' | 'width' | 'height', ArrayLike<number>>;

class ViewerAttributes extends Base {
    addEventListener<Name extends keyof ViewerEventDetails>(name: Name, listener: (event: CustomEvent<ViewerEventDetails[Name]>) => void, options?: boolean | AddEventListenerOptions): void;
    addEventListener<Name extends keyof HTMLElementEventMap>(name: Name, listener: (event: HTMLElementEventMap[Name]) => void, options?: boolean | AddEventListenerOptions): void;
    addEventListener(name: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
    get cache(): boolean;
    set cache(value: boolean);
    get controls(): 'full' | 'cooperative' | 'none';
    set controls(value: 'full' | 'cooperative' | 'none');
    get geoMode(): 'proj' | 'carla';
    set geoMode(value: 'proj' | 'carla');
    get hud(): boolean;
    set hud(value: boolean);
    get laneColors(): LaneColors;
    set laneColors(value: LaneColors);
    get laneLayer(): 'permanent' | 'temporary';
    set laneLayer(value: 'permanent' | 'temporary');
    get layers(): string;
    set layers(value: string);
    get loading(): 'lazy' | 'eager';
    set loading(value: 'lazy' | 'eager');
    get loop(): boolean;
    set loop(value: boolean);
    get maxPixelRatio(): number;
    set maxPixelRatio(value: number);
    get quality(): 'auto' | 'high' | 'low';
    set quality(value: 'auto' | 'high' | 'low');
    get recording(): string;
    set recording(value: string);
    removeEventListener<Name extends keyof ViewerEventDetails>(name: Name, listener: (event: CustomEvent<ViewerEventDetails[Name]>) => void, options?: boolean | EventListenerOptions): void;
    removeEventListener<Name extends keyof HTMLElementEventMap>(name: Name, listener: (event: HTMLElementEventMap[Name]) => void, options?: boolean | EventListenerOptions): void;
    removeEventListener(name: string, listener: EventListenerOrEventListenerObject, options?: boolean | EventListenerOptions): void;
    get roadTexture(): string;
    set roadTexture(value: string);
    get scenario(): string;
    set scenario(value: string);
    get src(): string;
    set src(value: string);
    get staleAfter(): number;
    set staleAfter(value: number);
    get stats(): boolean;
    set stats(value: boolean);
    get theme(): Theme | 'auto';
    set theme(value: Theme | 'auto');
    get units(): 'metric' | 'imperial';
    set units(value: 'metric' | 'imperial');
    get view(): string;
    set view(value: string);
}

type ViewerEventDetails = {
    load: RoadMap;
    error: LanewayError;
    progress: Progress;
    hover: Feature | null;
    select: Feature | null;
    mapclick: {
        feature: Feature | null;
        point: Point | null;
    };
    camerachange: Required<CameraOptions>;
    lanechange: LanePosition | null;
    egochange: EgoStatus | null;
    offroute: EgoStatus;
    stalechange: Staleness;
    playbackload: Playback;
    playbackend: Playback;
};

type ViewerProps = DetailedHTMLProps<HTMLAttributes<LanewayViewer>, LanewayViewer> & Properties & Listeners;

type ViewerState = Partial<Pick<ViewerAttributes, (typeof STORED_ATTRIBUTES)[number]>> & {
    version: 1;
    camera?: CameraOptions;
    selection?: StoredFeature;
    route?: StoredRoute;
    scene?: {
        ego?: EgoPose;
        actors?: readonly Actor[];
        signals?: Readonly<Record<string, SignalState>>;
    };
};

type ViewName = 'free' | 'chase' | 'driver' | 'top' | 'birdseye';

function whenReady(): Promise<void>;

type WidthOptions = {
    taper?: number;
};
