// This lists every name of an element or attribute that is read. libxml2 interns names, so they are compared by
// address.
#pragma once

// clang-format off
#define XML_NAMES(X) \
  X(a) X(access) X(advisory) X(animal) X(arc) X(aU) X(aV) X(b) X(border) X(borders) X(boundary) X(boundaryLane) \
  X(bridge) X(bT) X(bU) X(bV) X(c) X(center) X(closed) X(coefficients) X(color) X(connectingRoad) X(connection) \
  X(constant) X(contactPoint) X(control) X(controller) X(cornerLocal) X(cornerReference) X(cornerRoad) X(Country) \
  X(country) X(countryRevision) X(CRG) X(crossfall) X(crossingRoad) X(crossPath) X(crossSectionSurface) X(cT) X(cU) \
  X(cubic) X(curvature) X(curveLocal) X(curvEnd) X(curvStart) X(cV) X(d) X(dataQuality) X(date) \
  X(defaultRegulations) X(dependency) X(detachFromReferenceLine) X(dir) X(direction) X(displayArea) X(displayHeight) \
  X(displayType) X(displayWidth) X(distance) X(ds) X(dT) X(dU) X(dV) X(dynamic) X(dynamicLaneDirection) \
  X(dynamicLaneType) X(dz) X(east) X(elementDir) X(elementId) X(elementS) X(elementType) X(elevation) \
  X(elevationGrid) X(elevationProfile) X(endLaneLink) X(explicit) X(fillType) X(friction) X(from) X(fromLane) \
  X(fromLayer) X(geometry) X(geoReference) X(gridSpacing) X(hdg) X(header) X(height) X(heightEnd) X(heightInner) X(heightOuter) X(heightStart) \
  X(high) X(hOffset) X(id) X(include) X(incomingRoad) X(index) X(inner) X(intersectionPoint) X(invalidated) \
  X(jointLaneEnd) X(jointLaneStart) X(junction) X(junctionGroup) X(junctionReference) X(lane) X(laneChange) \
  X(laneLink) X(laneOffset) X(lanes) X(laneSection) X(lateralProfile) X(layer) X(left) X(length) X(lengthEnd) \
  X(lengthStart) X(level) X(line) X(linear) X(lineLength) X(link) X(linkedRoad) X(low) X(mainRoad) X(mainTrack) \
  X(marking) X(markings) X(material) X(max) X(mode) X(name) X(north) X(object) X(objectReference) X(objects) \
  X(offset) X(OpenDRIVE) X(orientation) X(outer) X(outline) X(outlineId) X(outlines) X(overlapZone) X(paramPoly3) \
  X(parking) X(parkingSpace) X(partner) X(perpToRoad) X(person) X(pitch) X(planView) X(platform) X(poly3) \
  X(polyline) X(position) X(positionInertial) X(positionRoad) X(pRange) X(predecessor) X(priority) X(prohibited) \
  X(quadratic) X(radius) X(radiusEnd) X(radiusStart) X(railroad) X(reference) X(repeat) X(restriction) X(revMajor) \
  X(revMinor) X(right) X(road) X(roadAtEnd) X(roadAtStart) X(roadId) X(roadMark) X(roadMarkColor) X(roadRegulations) \
  X(roadSection) X(roadWorks) X(roll) X(roughness) X(routing) X(rule) X(s) X(segment) X(semantics) X(sEnd) \
  X(sequence) X(shape) X(side) X(sideTrack) X(sign) X(signal) X(signalDependency) X(signalId) X(signalReference) \
  X(signalRegulations) X(signals) X(singleSide) X(skeleton) X(sOffset) X(south) X(space) X(spaceLength) X(speed) \
  X(spiral) X(sStart) X(startLaneLink) X(startOffset) X(staticBoard) X(station) X(stopOffset) X(streetname) X(strip) \
  X(subType) X(subtype) X(successor) X(superelevation) X(supplementaryAllows) X(supplementaryDistance) \
  X(supplementaryEnvironment) X(supplementaryExplanatory) X(supplementaryProhibits) X(supplementaryTime) X(surface) \
  X(surfaceStrips) X(sway) X(switch) X(t) X(temporary) X(tEnd) X(text) X(to) X(tOffset) X(toLane) X(toLayer) \
  X(tourist) X(transitionLength) X(travelDir) X(tStart) X(tunnel) X(type) X(u) X(unit) X(useCompleteOutline) \
  X(userData) X(v) X(validity) X(validLength) X(value) X(vectorLane) X(vehicle) X(vendor) X(version) X(vertexLocal) \
  X(vertexRoad) X(vmsBoard) X(warning) X(weight) X(west) X(width) X(widthEnd) X(widthStart) X(x) X(y) X(z) \
  X(zOffset) X(zOffsetEnd) X(zOffsetStart)
// clang-format on

#define AS_NAME(name) N_##name,
typedef enum { NO_NAME, XML_NAMES(AS_NAME) NAME_COUNT } Name;
#undef AS_NAME
