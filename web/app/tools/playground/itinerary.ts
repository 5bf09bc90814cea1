// Keeps the trip in step with the user's route and selection, and draws a route of its own where the user has none.
import type { RoadMap, Route } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import { chooseTrip, isPossible, isSameRoute, startAt, type Trip } from './trip.ts';

export class Itinerary {
  /** It is undefined on a map without a driving lane. */
  trip: Trip | undefined;
  readonly #viewer: LanewayViewer;
  #map: RoadMap;
  /** The trip follows this route of the user's, which is never replaced or taken off the map here. */
  #followed: Route | null = null;
  /** The playground has drawn this route. */
  #drawn: Route | null = null;
  /** The lane that was selected when the panel closed gave this start, as JSON. */
  #knownStart?: string;

  constructor(viewer: LanewayViewer, map: RoadMap, trip?: Trip) {
    this.#viewer = viewer;
    this.#map = map;
    this.trip = trip ?? chooseTrip(map, viewer.route, viewer.selected);
  }

  get #usersRoute(): Route | null {
    return this.#viewer.route === this.#drawn ? null : this.#viewer.route;
  }

  get hasUsersRoute(): boolean {
    return !!this.#usersRoute;
  }

  #goesAlong(route: Route): boolean {
    const { trip } = this;
    if (!trip?.goal || !isPossible(this.#map, trip)) return false;
    return isSameRoute(route, this.#map.route(trip.start, trip.goal, trip.routeOptions));
  }

  /** Takes up a route that was made or cleared, and says whether the trip has changed. Without its route, it keeps its start. */
  followRoute(): boolean {
    const route = this.#usersRoute;
    if (route === this.#followed) return false;
    this.#followed = route;
    if (route && this.#goesAlong(route)) return false;
    this.trip = route ? chooseTrip(this.#map, route, null) : this.trip && { start: this.trip.start };
    return true;
  }

  /** Catches up when the panel opens, and says whether the trip has changed. A newly selected lane counts if there is no route. */
  resume(): boolean {
    const { selected } = this.#viewer;
    const start = this.#usersRoute ? undefined : JSON.stringify(startAt(this.#map, selected));
    const isNewStart = start && start !== this.#knownStart && start !== JSON.stringify(this.trip?.start);
    const isRouteGone = this.#followed && !this.#usersRoute;
    if (!isNewStart && !isRouteGone) return this.followRoute();
    this.#followed = null;
    this.trip = chooseTrip(this.#map, null, selected);
    return true;
  }

  /** Moves to a new version of the map, and says whether that has cost the trip its start or its goal. */
  changeMap(map: RoadMap): boolean {
    const isLost = !!this.trip && !isPossible(map, this.trip);
    this.#map = map;
    this.#followed = null;
    if (isLost || !this.trip) this.trip = chooseTrip(map, null, null);
    this.followRoute();
    return isLost;
  }

  /** Shows the run's route, or none, unless the user's is on the map. */
  draw(route: Route | null): void {
    if (this.#usersRoute || this.#viewer.route === route) return;
    this.#viewer.setRoute(route);
    this.#drawn = this.#viewer.route;
  }

  /** Call it when the panel closes. */
  suspend(): void {
    this.draw(null);
    if (this.#viewer.map === this.#map) this.#knownStart = JSON.stringify(startAt(this.#map, this.#viewer.selected));
  }
}
