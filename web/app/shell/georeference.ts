// The part of laneway/geo that every georeferenced map needs. Importing this leaves out the readers of traces.
export { createGeoreference, explainGeoreference } from 'laneway/geo';
