// The page's words, in English, Simplified Chinese and Traditional Chinese.

const languages = ["en", "zh-Hans", "zh-Hant"];

const words = {
  accept: ["Accept", "接受", "接受"],
  acceptAll: ["Accept all {0}", "接受全部 {0} 个", "接受全部 {0} 個"],
  acceptAsName: ["Accept as name", "作为专名接受", "作為專名接受"],
  acceptAsTerm: ["Accept as term", "作为词语接受", "作為詞語接受"],
  accepted: ["Accepted", "已接受", "已接受"],
  ambiguous: ["Has several senses", "有多个义项", "有多個義項"],
  anyKind: ["Any kind", "所有类型", "所有類型"],
  anySource: ["Any source", "所有来源", "所有來源"],
  anyState: ["Reviewed or not", "已审和未审", "已審和未審"],
  articlesWith: ["{0} · articles: {1}", "{0} · {1} 篇文章", "{0} · {1} 篇文章"],
  byDocs: ["Most used", "常用的在前", "常用的在前"],
  byGain: ["Most at stake", "影响大的在前", "影響大的在前"],
  byHighScore: ["Highest score", "高分在前", "高分在前"],
  byLowScore: ["Lowest score", "低分在前", "低分在前"],
  clearHelp: ["Clear this pair's decision", "清除这个词对的决定", "清除這個詞對的決定"],
  close: ["Close", "关闭", "關閉"],
  counts: ["Articles with both forms: {0} · added to a search: {1}", "{0} 篇文章兼用两种形式 · 搜索可多找到 {1} 篇", "{0} 篇文章兼用兩種形式 · 搜尋可多找到 {1} 篇"],
  decisions: ["All decisions (TSV)", "全部决定（TSV）", "全部決定（TSV）"],
  defined: ["Defined in the text", "文中有定义", "文中有定義"],
  download: ["Download", "下载", "下載"],
  edit: ["Correct", "修改全称", "修改全稱"],
  editHelp: ["Enter accepts this in place of the old full form. Esc cancels.", "按 Enter 接受并取代原全称，按 Esc 取消。", "按 Enter 接受並取代原全稱，按 Esc 取消。"],
  editKeyHelp: ["Correct the full form", "修改全称", "修改全稱"],
  end: ["That was the last pair in this queue.", "队列已到末尾。", "佇列已到結尾。"],
  endWithSkipped: ["End of the queue. Skipped: {0}. Press S to go back to them.", "队列已到末尾，跳过了 {0} 对。按 S 回头审核。", "佇列已到結尾，略過了 {0} 對。按 S 回頭審核。"],
  familyHelp: ["Accept or reject this pair and its unreviewed rivals together", "一并接受或拒绝这一对及未审核的候选全称", "一併接受或拒絕這一對及未審核的候選全稱"],
  histogram: ["Scores: click a bar to filter", "得分：点击柱条可筛选", "分數：點選長條可篩選"],
  inferred: ["Inferred", "推断", "推斷"],
  keys: ["Keys", "快捷键", "快速鍵"],
  kind: ["Kind", "类型", "類型"],
  language: ["Language", "语言", "語言"],
  manual: ["Added by hand", "手动添加", "手動新增"],
  minDocs: ["Articles ≥", "文章数 ≥", "文章數 ≥"],
  name: ["Name", "专名", "專名"],
  nearMiss: ["Not listed", "未收录", "未收錄"],
  nearMisses: ["Near misses", "未收录的候选", "未收錄的候選"],
  noExamples: ["The list holds no example.", "词表中没有例句。", "詞表中沒有例句。"],
  noReasons: ["The list holds no evidence.", "词表中没有依据。", "詞表中沒有依據。"],
  noRivals: ["None.", "无。", "無。"],
  notSaved: ["Not saved: {0}", "未保存：{0}", "未儲存：{0}"],
  nothing: ["No pair matches these filters.", "没有符合条件的词对。", "沒有符合條件的詞對。"],
  onlyAccepted: ["Accepted pairs only", "仅已接受的词对", "僅已接受的詞對"],
  onlyNew: ["New in last run", "仅上次新增", "僅上次新增"],
  order: ["Order", "排序", "排序"],
  otherKindHelp: ["Accept as the other kind: name or term", "接受，并改为另一类型（专名或普通词语）", "接受，並改為另一類型（專名或普通詞語）"],
  previous: ["Go back", "上一对", "上一對"],
  progress: ["{0} of {1} reviewed · ✓ {2} · ✗ {3}", "已审核 {0} / {1} · ✓ {2} · ✗ {3}", "已審核 {0} / {1} · ✓ {2} · ✗ {3}"],
  question: [
    "Accept a pair if its forms can replace each other in a text and keep the meaning. Each decision is saved at once.",
    "两种形式能在文中互换而意思不变，即可接受。每个决定都会立即保存。",
    "兩種形式能在文中互換而意思不變，即可接受。每個決定都會立即儲存。",
  ],
  queue: ["Queue", "队列", "佇列"],
  reasons: ["For and against", "正反依据", "正反依據"],
  reject: ["Reject", "拒绝", "拒絕"],
  rejectAll: ["Reject all {0}", "拒绝全部 {0} 个", "拒絕全部 {0} 個"],
  rejected: ["Rejected", "已拒绝", "已拒絕"],
  rivalHelp: ["Reject this pair and accept that rival", "拒绝这一对，改为接受该候选全称", "拒絕這一對，改為接受該候選全稱"],
  rivals: ["Rival full forms · a digit takes one instead", "其他候选全称 · 按数字键改选", "其他候選全稱 · 按數字鍵改選"],
  saving: ["Saving…", "正在保存…", "正在儲存…"],
  score: ["Score {0}", "得分 {0}", "分數 {0}"],
  search: ["Search all pairs, in either script", "搜索全部词对，简繁均可", "搜尋全部詞對，繁簡皆可"],
  show: ["Show", "显示", "顯示"],
  skip: ["Skip", "跳过", "略過"],
  source: ["Source", "来源", "來源"],
  stoppedBy: ["The miner did not list it: {0}", "未被收录的原因：{0}", "未被收錄的原因：{0}"],
  synonyms: ["Other abbreviations of this full form: {0}", "这个全称的其他简称：{0}", "這個全稱的其他簡稱：{0}"],
  term: ["Term", "普通词语", "普通詞語"],
  threshold: ["threshold {0}", "阈值 {0}", "門檻 {0}"],
  toReview: ["To review", "待审核", "待審核"],
  undo: ["Undo", "撤销", "復原"],
  undoHelp: ["Undo the last decision; again for the one before", "撤销上一个决定，可连续撤销", "復原上一個決定，可連續復原"],
  undone: ["Undone", "已撤销", "已復原"],
  unreachable: ["suoxie review does not answer. Is it still running?", "suoxie review 没有响应，它是否仍在运行？", "suoxie review 沒有回應，它是否仍在執行？"],
  unreviewed: ["Unreviewed", "未审核", "未審核"],
  wholeList: ["The whole list", "整个词表", "整個詞表"],
};

let current = [localStorage.getItem("language"), browserLanguage()].find((tag) => languages.includes(tag));

function browserLanguage() {
  const { language: base, script } = new Intl.Locale(navigator.language.split("@")[0]).maximize();
  return base === "zh" ? `zh-${script}` : "en";
}

export const language = () => current;

// Returns the words for key, with values in place of {0}, {1} and so on.
export function text(key, ...values) {
  return words[key][languages.indexOf(current)].replace(/\{(\d)\}/g, (_, i) => values[i].toLocaleString(current));
}

// Rewrites the fixed parts of the page, and remembers a change of language.
export function setLanguage(tag) {
  if (tag !== current) localStorage.setItem("language", tag);
  current = tag;
  document.documentElement.lang = tag;
  document.getElementById("language").value = tag;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = text(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = text(node.dataset.label);
    if (node.type === "search") node.placeholder = node.ariaLabel;
  }
}
