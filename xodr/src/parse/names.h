// This lists every name of an element or attribute that is read. libxml2 interns names, so they are compared by
// address.
#pragma once

// clang-format off
#define XML_NAMES(X) \
  X(OpenDRIVE) X(a) X(aU) X(aV) X(access) X(arc) X(b) X(bT) X(bU) X(bV) X(border) X(bridge) X(c) X(cT) X(cU) X(cV) \
  X(center) X(closed) X(coefficients) X(color) X(connectingRoad) X(connection) X(constant) X(contactPoint) \
  X(control) X(controller) X(cornerLocal) X(cornerReference) X(cornerRoad) X(country) X(crossSectionSurface) \
  X(crossfall) X(CRG) X(cubic) X(curvEnd) X(curvStart) X(curvature) X(curveLocal) X(d) X(dT) X(dU) X(dV) \
  X(dataQuality) X(dependency) X(detachFromReferenceLine) X(direction) X(distance) X(ds) X(dynamic) X(dz) \
  X(elementId) X(elementS) X(elementType) X(elevation) X(elevationProfile) X(explicit) X(fillType) X(from) \
  X(fromLane) X(geoReference) X(geometry) X(hOffset) X(hdg) X(header) X(height) X(heightEnd) X(heightStart) X(id) \
  X(include) X(incomingRoad) X(inner) X(invalidated) X(junction) X(lane) X(laneChange) X(laneLink) X(laneOffset) \
  X(laneSection) X(lanes) X(lateralProfile) X(layer) X(left) X(length) X(lengthEnd) X(lengthStart) X(level) X(line) \
  X(lineLength) X(linear) X(link) X(linkedRoad) X(marking) X(markings) X(material) X(max) X(mode) X(name) X(object) \
  X(objectReference) X(objects) X(offset) X(orientation) X(outer) X(outline) X(outlines) X(pRange) X(paramPoly3) \
  X(parkingSpace) X(perpToRoad) X(pitch) X(planView) X(poly3) X(positionInertial) X(positionRoad) X(predecessor) \
  X(quadratic) X(radius) X(radiusEnd) X(radiusStart) X(railroad) X(reference) X(repeat) X(restriction) X(revMajor) \
  X(revMinor) X(right) X(road) X(roadId) X(roadMark) X(roadMarkColor) X(roll) X(rule) X(s) X(sOffset) X(sequence) \
  X(shape) X(side) X(signal) X(signalId) X(signalReference) X(signals) X(singleSide) X(space) X(spaceLength) \
  X(speed) X(spiral) X(startOffset) X(stopOffset) X(strip) X(subtype) X(successor) X(superelevation) X(surface) \
  X(surfaceStrips) X(sway) X(t) X(tEnd) X(tOffset) X(tStart) X(text) X(to) X(toLane) X(tunnel) X(type) X(unit) \
  X(userData) X(u) X(v) X(validity) X(value) X(vendor) X(weight) X(width) X(widthEnd) X(widthStart) X(x) X(y) X(z) \
  X(zOffset) X(zOffsetEnd) X(zOffsetStart)
// clang-format on

#define AS_NAME(name) N_##name,
typedef enum { NO_NAME, XML_NAMES(AS_NAME) NAME_COUNT } Name;
#undef AS_NAME
