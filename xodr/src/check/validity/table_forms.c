// The attributes and children that elements may have. table.h explains the notation.
#include "check/validity/table.h"

const char EXTRAS[] = "userData*@4-5 include*@4-5 dataQuality?@5 userData*@6-&include*@6-&dataQuality*@6-";

// Versions 1.6 and 1.7 allow no extras in most elements that have no other children, and 1.4 none in some.
#define LEAF "extras@4-5,8-"
#define BARE_LEAF "extras@5,8-"

// These distances may be any number in 1.4.
#define S "s!:size s@4 "
#define S_OFFSET "sOffset!:size sOffset@4 "
#define LENGTH "length!:size length@4 "
#define CUBIC "a! b! c! d! "
#define FLAGS "temporary:flag@9 invalidated:flag@9 "

#define LANE \
  "type!:laneType level:bool advisory:advisory@8- direction:laneDirection@8- dynamicLaneDirection:bool@8- " \
  "dynamicLaneType:bool@8- roadWorks:bool@8- "
#define LANE_PARTS \
  "link=laneLinks? width+@4|border=width+@4 width+@5&border=width+@5 width*@6-7&border=width*@6-7 " \
  "width*@8-|border=width*@8- roadMark* material=laneMaterial* visibility*@4-5 speed=laneSpeed* access* height* " \
  "rule* extras"
#define SIGNAL \
  "id!:text name:text dynamic!:yesNo orientation!:orientation country:country country:text@4 " \
  "countryRevision:text@5- type!:text subtype!:text value unit:unit height:size height@4 height!:size@5 width:size " \
  "width@4 width!:size@5 length:size@8- text:text hOffset pitch roll " FLAGS
#define SIGNAL_LINKS "validity* dependency* reference*@5- "
#define SIGNAL_PARTS SIGNAL_LINKS "positionRoad?@5-|positionInertial?@5- extras semantics?@8- "
#define JUNCTION "id!:text name:text type:junctionType@5- "
#define JUNCTION_PARTS \
  "priority* controller=junctionController* surface=junctionSurface?@5-7 surface?@8- planView?@8- objects?@8- "
#define CONNECTION \
  "id!:text incomingRoad:text incomingRoad!:text@5 contactPoint:end contactPoint!:end@5 contactPoint:text@6 "
#define CORNER "height! height!:size@7- id!:count@5 id:count@6- "
#define VERTEX "id:above0 intersectionPoint:bool radius "

const FormRow FORM_ROWS[] = {
    {"OpenDRIVE", "", "header road+ controller* junction* junctionGroup* station* extras@5- vmsGroup*@8-"},
    // The rule about the version judges revMajor and revMinor.
    {"header",
     "revMajor:text revMinor:text name:text version@4 version:hundredths@5 version:text@6- date:text north south east "
     "west vendor:text",
     "geoReference? offset?@5- license?@8- extras defaultRegulations?@8-"},
    {"geoReference", "", "extras@5-7", HOLDS_TEXT},
    {"offset", "x! y! z! hdg!", "extras"},
    {"license", "name:text resource:text spdxid:text text:text", "extras"},
    {"defaultRegulations", "", "roadRegulations* signalRegulations* extras"},
    {"roadRegulations", "type:roadType", "extras semantics?"},
    {"signalRegulations", "type:text subtype:text", "extras semantics?"},
    {"userData", "code!:text value:text value!:text@5", "", HOLDS_FOREIGN},
    {"include", "file!:text", ""},
    {"dataQuality", "", "error? rawData?"},
    {"error", "xyAbsolute! zAbsolute! xyRelative! zRelative!", ""},
    {"rawData", "date!:text source!:source sourceComment:text postProcessing!:processing postProcessingComment:text",
     ""},

    // ---- Roads
    {"road", "id!:text name:text junction!:text rule:traffic@5- " LENGTH "length!:text@6 length!:positive@7-",
     "link? type* planView elevationProfile? lateralProfile? lanes lanes{1,2}@9 objects? signals? surface? railroad? "
     "extras"},
    {"link", "", "predecessor=roadLink? successor=roadLink? neighbor{0,2}@4-5 extras"},
    {"roadLink",
     "elementId!:text elementType!:linked elementType:text@6 elementType:linked@7- contactPoint:end "
     "contactPoint:text@6 elementS:size@5- elementDir:sign@5- elementDir:text@6",
     BARE_LEAF},
    {"neighbor", "side!:side elementId!:text direction!:direction", BARE_LEAF},
    {"type", S "type!:roadType country:country@5-", "speed? extras"},
    {"speed", "max!:limit max:wholeLimit@4 unit:speedUnit unit:unit@4", BARE_LEAF},
    {"planView", "", "geometry+ extras@5-"},
    {"geometry", S "x! y! hdg! " LENGTH "length!:text@6 length!:positive@7-",
     "line|spiral|arc|poly3|paramPoly3|userData*&include*&dataQuality*@5-"},
    {"line", "", LEAF},
    {"spiral", "curvStart! curvEnd!", LEAF},
    {"arc", "curvature!", LEAF},
    {"poly3", CUBIC, LEAF},
    {"paramPoly3", "aU! bU! cU! dU! aV! bV! cV! dV! pRange!:pRange", LEAF},
    {"elevationProfile", "", "elevation=cubic+ elevation=cubic*@6- extras"},
    {"cubic", S CUBIC, LEAF},
    {"lateralProfile", "", "superelevation=cubic* crossfall*@4-5 shape* crossSectionSurface?@8- extras"},
    {"crossfall", "side!:sides " S CUBIC, LEAF},
    {"shape", S "t! " CUBIC, LEAF},
    {"crossSectionSurface", "", "tOffset=terms? surfaceStrips extras"},
    {"surfaceStrips", "", "strip{1,4} extras"},
    {"strip", "id:int32 mode:stripMode", "width=terms? constant=terms? linear? quadratic=terms? cubic=terms? extras"},
    {"terms", "", "coefficients+ extras"},
    {"linear", "", "extras coefficients+"},
    {"coefficients", "s:size a b c d", "extras"},
    {"surface", "", "CRG* extras"},
    {"CRG",
     "file!:text sStart!:size sStart@4 sEnd!:size sEnd@4 orientation!:direction mode!:crgMode purpose:purpose sOffset "
     "tOffset zOffset zScale hOffset xOffset@9 yOffset@9",
     LEAF},

    // ---- Lanes
    {"lanes", "layer:layer@9", "laneOffset=cubic* laneSection+ extras@5-"},
    {"laneSection", S "singleSide:bool length:size@9", "left? center center?@5 right? extras"},
    {"left", "", "lane=leftLane+ extras"},
    {"center", "", "lane=centerLane?@4 lane=centerLane+@5-7 lane=centerLane@8- extras"},
    {"right", "", "lane=rightLane+ extras"},
    {"leftLane", "id!:above0 id:int32@4 " LANE, LANE_PARTS},
    {"rightLane", "id!:below0 id:int32@4 " LANE, LANE_PARTS},
    {"centerLane", "id!:zero id:int32@4 type!:laneType type:laneType@8- level:bool",
     "link=laneLinks? width*@6-7&border=width*@6-7 roadMark* material=laneMaterial*@6-7 speed=laneSpeed*@6-7 "
     "access*@6-7 height*@6-7 rule*@6-7 extras@-7"},
    {"laneLinks", "",
     "predecessor=linkedLane* predecessor=linkedLane?@4 successor=linkedLane* successor=linkedLane?@4 extras"},
    {"linkedLane", "id!:integer id:int32@4 layer:text@9", BARE_LEAF},
    {"width", S_OFFSET CUBIC, LEAF},
    {"roadMark",
     S_OFFSET "type!:markType weight:weight color!:color material:text width:size width@4 laneChange:laneChange "
              "height height:positive@7-",
     "sway*@5- type=pattern? explicit?@5- extras"},
    {"sway", "ds!:size " CUBIC, LEAF},
    {"pattern", "name!:text width@4 width!:size@5-6 width!:positive@7-", "line=patternLine+ extras@5-"},
    {"patternLine",
     LENGTH "length!:text@6 space!:size space@4 tOffset! " S_OFFSET
            "rule:lineRule width@4 width!:size@5 width:text@6 width:positive@7- color:color@5-",
     BARE_LEAF},
    {"explicit", "", "line=explicitLine+ extras"},
    {"explicitLine",
     "length!:size@5 length!:text@6 length!:positive@7- tOffset! sOffset!:size rule:lineRule width!:size@5 "
     "width:text@6 width:positive@7-",
     LEAF},
    {"laneMaterial", S_OFFSET "surface:text friction!:size friction@4 roughness:size roughness@4", LEAF},
    {"visibility", S_OFFSET "forward back left right forward!:size@5 back!:size@5 left!:size@5 right!:size@5", LEAF},
    {"laneSpeed", S_OFFSET "max!:size max@4 unit:speedUnit unit:unit@4", LEAF},
    {"access", S_OFFSET "rule!:accessRule@5 rule:accessRule@6- restriction!:user restriction:user@8-",
     "restriction*@8- " LEAF},
    {"restriction", "type:user", "extras"},
    {"height", S_OFFSET "inner! outer!", LEAF},
    {"rule", S_OFFSET "value!:text", LEAF},
    {"validity", "fromLane!:integer fromLane:int32@4 toLane!:integer toLane:int32@4 layer:layer@9", LEAF},

    // ---- Objects
    {"objects", "", "object* objectReference* tunnel* bridge* extras"},
    {"object",
     "id!:text name:text type:objectType type:text@4 subtype:text@5- " S "t! zOffset! validLength:size "
     "validLength@4 orientation:orientation dynamic:yesNo@6- hdg pitch roll height length width radius "
     "validLength!:size@5 orientation!:orientation@5 dynamic!:yesNo@5 hdg!@5 pitch!@5 roll!@5 height!@5 "
     "height:size@7- length:positive@7- radius:positive@7- perpToRoad:bool@7- " FLAGS,
     "repeat* repeat?@5 outline? outlines?@5- material* material?@4 validity* parkingSpace? markings?@5- borders?@5- "
     "extras surface=objectSurface?@7- skeleton?@8-"},
    {"repeat",
     S LENGTH "distance!:size distance@4 tStart! tEnd! heightStart! heightEnd! heightStart!:size@7- "
              "heightEnd!:size@7- zOffsetStart! zOffsetEnd! widthStart widthEnd widthStart!:size@5 widthEnd!:size@5 "
              "widthStart:size@6- widthEnd:size@6- lengthStart:size@5- lengthEnd:size@5- radiusStart:size@5- "
              "radiusEnd:size@5- detachFromReferenceLine:bool@8- bT@9 cT@9 dT@9",
     LEAF},
    {"outlines", "", "outline+ extras"},
    {"outline",
     "id!:count@5 fillType!:fill@5 outer!:bool@5 closed!:bool@5 laneType!:laneType@5 id:count@6- fillType:fill@6- "
     "outer:bool@6- closed:bool@6- laneType:laneType@6-",
     "cornerRoad*@4|cornerLocal*@4|userData*@4|include*@4 cornerRoad*@5 cornerLocal*@5 "
     "cornerRoad*@6-7|cornerLocal*@6-7 cornerRoad{2,}@8-|cornerLocal{2,}@8-|curveLocal+@9 extras@5- markings?@9"},
    {"cornerRoad", S "t! dz! " CORNER, LEAF},
    {"cornerLocal", "u! v! z! " CORNER, LEAF},
    // The text of 1.9 lets hdg and length be left out, though its schema does not.
    {"curveLocal", "id:count u! v! z! height!:size hdg length:positive",
     "line=empty|arc=localArc|paramPoly3=localPoly"},
    {"localArc", "curvature!", ""},
    {"localPoly", "aU! bU! cU! dU! aV! bV! cV! dV! pRange!:pRange", ""},
    {"material", "surface:text friction:size friction@4 roughness:size roughness@4 roadMarkColor:color@8-", LEAF},
    {"parkingSpace", "access!:parker restrictions:text", "marking=parkingMarking{0,4}@4 " LEAF},
    {"parkingMarking", "side:boxSide type:markType width color:color", ""},
    {"markings", "", "marking+ extras"},
    {"marking",
     "side!:boxSide@5 side:boxSide@6- weight!:weight@5 weight:weight@6- width:size@5 width:text@6 width:positive@7- "
     "color!:color zOffset:size spaceLength!:size lineLength!:size@5 lineLength!:text@6 lineLength!:positive@7- "
     "startOffset! stopOffset!",
     "cornerReference* cornerReference{2,}@5 extras"},
    {"borders", "", "border+ extras"},
    {"border", "width!:size type!:borderType outlineId!:count useCompleteOutline:bool",
     "cornerReference* cornerReference{2,}@5 extras"},
    {"cornerReference", "id!:count", LEAF},
    {"objectSurface", "", "CRG=objectCrg?@7 extras CRG=objectCrg?@8-"},
    {"objectCrg", "file:text hideRoadSurfaceCRG:bool zScale", LEAF},
    {"skeleton", "", "polyline+ extras"},
    {"polyline", "id:above0", "vertexRoad{2,}|vertexLocal{2,} extras"},
    {"vertexRoad", "s:size t dz " VERTEX, "extras"},
    {"vertexLocal", "u v z " VERTEX, "extras"},
    {"objectReference",
     "id!:text " S "t! zOffset zOffset!@5 validLength:size validLength@4 validLength!:size@5 orientation!:orientation",
     "validity* extras"},
    {"tunnel",
     "id!:text name:text " S LENGTH "type!:tunnelType lighting:fraction lighting@4 daylight:fraction daylight@4",
     "validity* extras"},
    {"bridge", "id!:text name:text " S LENGTH "type!:bridgeType", "validity* extras"},

    // ---- Signals
    {"signals", "", "signal* signalReference* extras"},
    {"signal", SIGNAL S "t! zOffset! s:size@8- t@8- zOffset@8-", SIGNAL_PARTS "staticBoard*@8- vmsBoard*@8-"},
    {"dependency", "id!:text type:text", LEAF},
    {"reference", "elementType!:referred elementId!:text type:text", LEAF},
    {"positionRoad", "roadId!:text s!:size t! zOffset! hOffset! pitch roll", LEAF},
    {"positionInertial", "x! y! z! hdg! pitch roll", LEAF},
    {"staticBoard", "", SIGNAL_LINKS "extras sign*"},
    {"sign", SIGNAL "v z", SIGNAL_PARTS},
    {"vmsBoard", "displayType:display displayHeight displayWidth v z", SIGNAL_LINKS "extras displayArea*"},
    {"displayArea", "index:int32 height:text width:text v z", "extras"},
    {"signalReference", "id!:text " S "t! orientation!:orientation", "validity* extras"},
    {"controller", "id!:text name:text sequence:count sequence:int32@4", "control+ extras"},
    {"control", "signalId!:text type:text", LEAF},
    {"vmsGroup", "id:text", "vmsBoardReference+ extras"},
    {"vmsBoardReference", "signalId:text vmsIndex:int32 groupIndex:int32", "extras"},
    {"semantics", "",
     "speed=speedMeaning* lane=laneMeaning* priority=priorityMeaning* prohibited=users* warning=plain* routing=plain* "
     "streetname=plain* parking=plain* tourist=plain* supplementaryTime* supplementaryAllows=users* "
     "supplementaryProhibits=users* supplementaryDistance* supplementaryEnvironment* supplementaryExplanatory=plain* "
     "extras"},
    {"speedMeaning", "type:speedMeaning value unit:speedUnit", "extras"},
    {"laneMeaning", "type:laneMeaning", "extras"},
    {"priorityMeaning", "type:priorityMeaning", "extras"},
    {"supplementaryTime", "type:timeMeaning value", "extras"},
    {"supplementaryDistance", "type:distanceMeaning value unit:distanceUnit", "extras"},
    {"supplementaryEnvironment", "type:weather", "extras"},
    {"users", "", "extras animal=empty*@9 person*@9 vehicle*@9"},
    {"person", "", "type=personType"},
    {"personType", "", "", HOLDS_WORD},
    {"vehicle", "", "type=vehicleType"},
    {"vehicleType", "", "", HOLDS_WORD},
    {"empty", "", ""},
    {"plain", "", "extras"},

    // ---- Junctions
    {"junction", JUNCTION "mainRoad:text@7 orientation:orientation@7 sStart:size@7 sEnd:size@7",
     "connection+ connection*@8- crossPath*@8- " JUNCTION_PARTS "boundary?@8- elevationGrid?@8- extras"},
    {"junction/virtual", JUNCTION "mainRoad:text orientation:orientation sStart:size sEnd:size",
     "connection=branch* crossPath* " JUNCTION_PARTS "extras"},
    {"junction/direct", JUNCTION, "connection=directConnection+ " JUNCTION_PARTS "extras"},
    {"junction/crossing", JUNCTION, "roadSection+ " JUNCTION_PARTS "extras"},
    {"connection",
     CONNECTION "connectingRoad:text connectingRoad!:text@5 connectionMaster:text@5 type:connectionType@5-7 "
                "linkedRoad:text@7",
     "predecessor=virtualLink?@5-7 successor=virtualLink?@5-7 laneLink* " LEAF},
    {"directConnection", CONNECTION "linkedRoad:text", "laneLink* extras"},
    {"branch", CONNECTION "connectingRoad:text type:connectionType", "laneLink* extras"},
    {"branch/virtual", CONNECTION "connectingRoad:text type:connectionType",
     "laneLink* extras predecessor=virtualLink successor=virtualLink"},
    {"virtualLink",
     "elementType!:road elementId!:text elementS!:positive elementS!:size@7- elementDir!:sign elementDir:sign@8-",
     LEAF},
    {"laneLink",
     "from!:integer from:int32@4 to!:integer to:int32@4 overlapZone:positive@8- fromLayer:layer@9 toLayer:layer@9",
     LEAF},
    {"priority", "high:text low:text high!:text@8- low!:text@8-", LEAF},
    {"junctionController", "id!:text type:text sequence:count sequence:int32@4", LEAF},
    {"junctionSurface", "", "CRG=junctionCrg* extras"},
    {"junctionCrg", "file!:text mode!:global purpose:purpose zOffset zScale", LEAF},
    {"crossPath", "id:text crossingRoad:text roadAtStart:text roadAtEnd:text",
     "startLaneLink=pathLink endLaneLink=pathLink extras"},
    {"pathLink", "s:size from:integer to:integer", "extras"},
    {"roadSection", "id:text roadId:text sStart:size sEnd:size", "extras"},
    {"boundary", "", "segment=edge+ extras"},
    {"edge",
     "type!:segmentType roadId:text boundaryLane:text sStart:text sEnd:text contactPoint:text jointLaneStart:text "
     "jointLaneEnd:text transitionLength:text",
     "extras"},
    {"edge/lane", "type:segmentType roadId:text boundaryLane:int32 sStart:sOrEnd sEnd:sOrEnd", "extras"},
    {"edge/joint",
     "type:segmentType roadId:text contactPoint:sOrEnd jointLaneStart:int32 jointLaneEnd:int32 transitionLength:size",
     "extras"},
    {"elevationGrid", "sStart:text gridSpacing:text", "elevation=gridRow* extras"},
    {"gridRow", "left:text center:text right:text", "extras"},
    {"junctionGroup", "id!:text name:text type!:groupType", "junctionReference+ extras"},
    {"junctionReference", "junction!:text", BARE_LEAF},

    // ---- Railways
    {"railroad", "", "switch* extras"},
    {"switch", "id!:text name!:text position!:switchPosition", "mainTrack=track sideTrack=track partner? extras"},
    {"track", "id!:text " S "dir!:sign", "extras@5-6,8-"},
    {"partner", "id!:text name:text", "extras@5-6,8-"},
    {"station", "id!:text name!:text type:stationType", "platform+ extras"},
    {"platform", "id!:text name:text", "segment+ extras@5-"},
    {"segment", "roadId!:text sStart!:size sStart@4 sEnd!:size sEnd@4 side!:side", LEAF},
    {NULL},
};
