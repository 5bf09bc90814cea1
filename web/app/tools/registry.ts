// Every tool of the app, in the order of the toolbar. The build reads this list too, so it may import nothing but types.
import type { Registration } from '../shell/tool.ts';

export const TOOLS: Registration[] = [
  {
    name: 'search',
    label: { en: 'Search', zh: '搜索' },
    button: { icon: '<path d="M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13zM15.3 15.3L20 20"/>' },
    state: { field: 'search', isView: true },
    inExportedPage: true,
    load: () => import('./search/tool.ts'),
  },
  {
    name: 'route',
    label: { en: 'Find a route', zh: '规划路线' },
    button: { icon: '<path d="M6 20v-7a4 4 0 0 1 4-4h9M15 5l4 4-4 4"/>' },
    state: { field: 'routing', viewerField: 'route' },
    inExportedPage: true,
    load: () => import('./route/tool.ts'),
  },
  {
    name: 'measure',
    label: { en: 'Measure', zh: '测量' },
    button: { icon: '<path d="M3 16L16 3l5 5L8 21zM7.5 11.5l2 2M11.5 7.5l2 2"/>' },
    state: { field: 'measure' },
    inExportedPage: true,
    load: () => import('./measure/tool.ts'),
  },
  {
    name: 'survey',
    label: { en: 'Tables, plots and comparing', zh: '表格、曲线与比较' },
    button: { icon: '<path d="M4 5h16v14H4zM4 10h16M10 5v14"/>' },
    state: { field: 'survey', isView: true },
    standsBeside: true,
    load: () => import('./survey/tool.ts'),
  },
  {
    name: 'trace',
    label: { en: 'Trace', zh: '轨迹' },
    button: {
      icon: '<path d="M4 18c5 0 3-12 8-12s3 9 8 9" stroke-dasharray="0.1 3.6" stroke-width="2.6"/>',
      needsResult: true,
    },
    state: { field: 'trace', isPrivate: true },
    files: { pattern: /\.(gpx|csv|tsv|txt|vbo|log)$/i, noun: { en: 'a trace or a recording', zh: '轨迹、记录' } },
    inExportedPage: true,
    load: () => import('./trace/tool.ts'),
  },
  {
    name: 'recording',
    label: { en: 'Recording', zh: '记录' },
    button: { icon: '<circle cx="12" cy="12" r="8"/><circle cx="12" cy="12" r="2.6"/>', needsResult: true },
    state: { field: 'recording', isPrivate: true, replaces: ['scene', 'selection'] },
    inExportedPage: true,
    load: () => import('./recording/tool.ts'),
  },
  {
    name: 'scenario',
    label: { en: 'Scenario', zh: '场景' },
    button: { icon: '<path d="M4 5h16v14H4zM10 9l5 3-5 3z"/>' },
    state: { field: 'scenario', replaces: ['scene', 'selection'] },
    files: { pattern: /\.xosc$/i, noun: { en: 'a scenario', zh: '场景' } },
    inExportedPage: true,
    load: () => import('./scenario/tool.ts'),
  },
  {
    name: 'playground',
    label: { en: 'Playground', zh: '算法实验' },
    button: { id: 'play', icon: '<path d="M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14"/>' },
    state: {
      field: 'demo',
      // A demo makes its own scene and route, from its start.
      replaces: ['scene', 'route', 'selection'],
      whenAbsent: 'This file holds a demo. Drop the file on the Laneway app to run it.',
    },
    standsBeside: true,
    load: () => import('./playground/tool.ts'),
  },
  {
    name: 'navigation',
    label: { en: 'Walking paths', zh: '步行路径' },
    button: {
      id: 'walk',
      icon: '<path d="M12.5 9L11 14l3 2.5V21M11 14l-3 7M7.5 12l1.5-2.5 3.5-.5 2 3 2.5 1"/><circle cx="13" cy="5" r="1.4"/>',
    },
    state: {
      field: 'walking',
      whenAbsent: 'This file holds a walking path. Drop the file on the Laneway app to see it.',
    },
    load: () => import('./navigation/tool.ts'),
  },
  {
    name: 'edit',
    label: { en: 'Edit the map', zh: '编辑地图' },
    button: { icon: '<path d="M4 7h16M4 17h16M9 4v6M15 14v6"/>' },
    state: { field: 'edit', isPrivate: true },
    findsProblems: true,
    standsBeside: true,
    load: () => import('./edit/tool.ts'),
  },
  {
    name: 'sketch',
    label: { en: 'Sketch roads', zh: '绘制道路' },
    button: { icon: '<path d="M4 20l1-4.5L16 4.5 19.5 8 8.5 19zM14 6.5l3.5 3.5"/>' },
    state: { field: 'sketch', makesMap: true },
    load: () => import('./sketch/tool.ts'),
  },
  {
    name: 'base',
    label: { en: 'Base map', zh: '底图' },
    button: { icon: '<path d="M4 5h16v14H4zM4 17l6-6 8 8"/>' },
    // A tile server's address may hold the user's key.
    state: { field: 'base', isPrivate: true },
    files: { pattern: /\.tiff?$/i, noun: { en: 'a GeoTIFF', zh: '底图' } },
    load: () => import('./base/tool.ts'),
  },
  {
    name: 'export',
    label: { en: 'Export', zh: '导出' },
    button: { icon: '<path d="M12 4v11M8 11l4 4 4-4M5 20h14"/>', group: 'output' },
    load: () => import('./export/tool.ts'),
  },
];
