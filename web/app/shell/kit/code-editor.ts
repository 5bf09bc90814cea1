// What the tools' code editors have in common. An editor stands in an element of the class `side`.
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView } from 'codemirror';
import { isChinese } from '../language.ts';
import './code-editor.css';

/** These are the texts of CodeMirror's own search panel and lists. */
const EDITOR_PHRASES: Record<string, string> = {
  Find: '查找',
  Replace: '替换',
  next: '下一个',
  previous: '上一个',
  all: '全部',
  'match case': '区分大小写',
  regexp: '正则表达式',
  'by word': '全词匹配',
  replace: '替换',
  'replace all': '全部替换',
  close: '关闭',
  'Go to line': '跳转到行',
  go: '跳转',
  'Fold line': '折叠',
  'Unfold line': '展开',
  Completions: '补全',
  Diagnostics: '问题',
};

/** Gives all that depends on the page's present theme and language. `label` names the editor for a screen reader. */
export function editorLook(label: string): Extension {
  return [
    EditorView.darkTheme.of(document.documentElement.dataset.theme === 'dark'),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorState.phrases.of(isChinese() ? EDITOR_PHRASES : {}),
  ];
}
