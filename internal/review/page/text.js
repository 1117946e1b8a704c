// The page's words, in English, Simplified Chinese and Traditional Chinese.

const languages = ["en", "zh-Hans", "zh-Hant"];

const words = {
  abbreviation: ["Abbreviation", "简称", "簡稱"],
  accept: ["Accept", "接受", "接受"],
  acceptHelp: ["Save the card: accept what is ticked, and reject a listed pair that is not", "保存：接受勾选的全称，拒绝已收录但未勾选的全称", "儲存：接受勾選的全稱，拒絕已收錄但未勾選的全稱"],
  acceptSome: ["Accept {0}", "接受 {0} 个", "接受 {0} 個"],
  accepted: ["Accepted", "已接受", "已接受"],
  acceptedLeftOut: ["Warning: you accepted {0}, but the file lacks it: {1}", "警告：已接受的 {0} 未写入文件：{1}", "警告：已接受的 {0} 未寫入檔案：{1}"],
  add: ["Add", "添加", "新增"],
  addHelp: ["Enter accepts this beside any other sense. Esc cancels.", "按 Enter 接受，其他义项保留；按 Esc 取消。", "按 Enter 接受，其他義項保留；按 Esc 取消。"],
  addKeyHelp: ["Add a pair or a further sense", "添加词对或新义项", "新增詞對或新義項"],
  anyKind: ["Any kind", "所有类型", "所有類型"],
  anySource: ["Any source", "所有来源", "所有來源"],
  anyState: ["Reviewed or not", "已审和未审", "已審和未審"],
  articles: ["Articles: {0}", "{0} 篇文章", "{0} 篇文章"],
  asked: ["Queries: {0}", "{0} 次查询", "{0} 次查詢"],
  busy: ["Another program is holding the list locked. Try again.", "词表被另一个程序锁定，请重试。", "詞表被另一個程式鎖定，請重試。"],
  byDocs: ["Most used", "常用的在前", "常用的在前"],
  byGain: ["Most at stake", "影响大的在前", "影響大的在前"],
  byHighScore: ["Highest score", "高分在前", "高分在前"],
  byLowScore: ["Lowest score", "低分在前", "低分在前"],
  candidates: ["A digit takes one; with Shift it ticks", "按数字键选定，加 Shift 只勾选", "按數字鍵選定，加 Shift 只勾選"],
  clearHelp: ["Clear this card's decisions", "清除这个简称的全部决定", "清除這個簡稱的全部決定"],
  cleared: ["Cleared", "已清除", "已清除"],
  close: ["Close", "关闭", "關閉"],
  comma: ["; ", "；", "；"],
  conflict: ["this abbreviation was decided on elsewhere in the meantime. The card now shows that decision.", "这个简称刚刚在别处有了新的决定，现已显示该决定。", "這個簡稱剛剛在別處有了新的決定，現已顯示該決定。"],
  countsHelp: ["both / full form · score", "文章数：兼用 / 全称 · 得分", "文章數：兼用 / 全稱 · 分數"],
  countsTitle: ["Articles with both forms / with the full form", "兼用两种形式的文章数 / 使用全称的文章数", "兼用兩種形式的文章數 / 使用全稱的文章數"],
  damaged: ["The list is damaged. Restore a backup.", "词表已损坏，请从备份恢复。", "詞表已損壞，請從備份還原。"],
  decisions: ["All decisions (TSV)", "全部决定（TSV）", "全部決定（TSV）"],
  defined: ["Defined in the text", "文中有定义", "文中有定義"],
  diskFull: ["There is no room left to write the list.", "磁盘空间不足，无法写入词表。", "磁碟空間不足，無法寫入詞表。"],
  download: ["Download", "下载", "下載"],
  edit: ["Correct", "修改全称", "修改全稱"],
  editHelp: ["Enter accepts this in place of the old full form. Esc cancels.", "按 Enter 接受并取代原全称，按 Esc 取消。", "按 Enter 接受並取代原全稱，按 Esc 取消。"],
  editKeyHelp: ["Correct the full form", "修改全称", "修改全稱"],
  emptyForm: ["A pair needs both an abbreviation and a full form.", "简称和全称都不能为空。", "簡稱和全稱都不能留空。"],
  end: ["That was the last card in this queue.", "队列已到末尾。", "佇列已到結尾。"],
  endWithSkipped: ["End of the queue. Skipped: {0}. Press S to go back to them.", "队列已到末尾，跳过了 {0} 个。按 S 回头审核。", "佇列已到結尾，略過了 {0} 個。按 S 回頭審核。"],
  failed: ["suoxie review failed: {0}", "suoxie review 出错，原始信息：{0}", "suoxie review 發生錯誤，原始訊息：{0}"],
  filters: ["Filters", "筛选", "篩選"],
  forbidden: ["This address is no longer valid. Open the one that suoxie review printed last.", "这个网址已失效，请打开 suoxie review 最新显示的网址。", "這個網址已失效，請開啟 suoxie review 最新顯示的網址。"],
  fullForm: ["Full form", "全称", "全稱"],
  histogram: ["Scores: click a bar to filter", "得分：点击柱条可筛选", "分數：點選長條可篩選"],
  inferred: ["Inferred", "推断", "推斷"],
  invisible: ["A form holds a line break, a tab or an invisible character.", "文字中含有换行符、制表符或不可见字符。", "文字中含有換行、定位字元或不可見字元。"],
  keys: ["Keys", "快捷键", "快速鍵"],
  kind: ["Kind", "类型", "類型"],
  known: ["Known pair", "已知词对", "已知詞對"],
  language: ["Language", "语言", "語言"],
  leftOut: ["{0} left out: {1} ({2})", "未写入 {0} 条：{1}（{2}）", "未寫入 {0} 條：{1}（{2}）"],
  listed: ["Listed", "已收录", "已收錄"],
  longForm: ["A form is longer than 100 characters.", "简称或全称超过 100 个字。", "簡稱或全稱超過 100 個字。"],
  manual: ["Added by hand", "手动添加", "手動新增"],
  minDocs: ["Articles ≥", "文章数 ≥", "文章數 ≥"],
  name: ["Name", "专名", "專名"],
  nearMiss: ["Not listed", "未收录", "未收錄"],
  noAbbreviation: ["No abbreviation", "不是简称", "不是簡稱"],
  noAbbreviationHelp: ["This word is no abbreviation, whatever later runs find", "这个词不是简称，以后的挖掘也不再收录", "這個詞不是簡稱，以後的探勘也不再收錄"],
  notFound: ["The list has nothing like this. Press + to add it.", "词表中没有找到。按 + 添加。", "詞表中找不到。按 + 新增。"],
  notSaved: ["Not saved: {0}", "未保存：{0}", "未儲存：{0}"],
  note: ["Note: {0}", "备注：{0}", "備註：{0}"],
  nothing: ["No card matches these filters.", "没有符合条件的简称。", "沒有符合條件的簡稱。"],
  offer: ["+ Add {0}", "+ 添加 {0}", "+ 新增 {0}"],
  onlyAccepted: ["Accepted pairs only", "仅已接受的词对", "僅已接受的詞對"],
  onlyNew: ["New in last run", "仅上次新增", "僅上次新增"],
  order: ["Order", "排序", "排序"],
  otherKindHelp: ["Switch between name and term", "在专名和普通词语之间切换", "在專名和普通詞語之間切換"],
  otherUses: ["Other uses", "其他用例", "其他用例"],
  outcome: ["{0}: {1}", "{0}：{1}", "{0}：{1}"],
  pointHelp: ["Point at another full form, to see its uses or correct it", "指向另一个全称，以查看用例或修改", "指向另一個全稱，以查看用例或修改"],
  previous: ["Go back", "上一个", "上一個"],
  progress: ["{0}% of the expected gain · cards settled: {1}", "已完成预期收益的 {0}% · 已审核 {1} 个", "已完成預期效益的 {0}% · 已審核 {1} 個"],
  question: [
    "Accept a pair if its forms can replace each other in a text and keep the meaning. Each decision is saved at once.",
    "两种形式能在文中互换而意思不变，即可接受。每个决定都会立即保存。",
    "兩種形式能在文中互換而意思不變，即可接受。每個決定都會立即儲存。",
  ],
  queue: ["Queue", "队列", "佇列"],
  readOnly: ["The list or its folder is read-only.", "词表或其所在文件夹是只读的。", "詞表或其所在資料夾是唯讀的。"],
  reasons: ["For and against {0}", "{0} 的正反依据", "{0} 的正反依據"],
  reject: ["None of these", "都不对", "都不對"],
  rejectHelp: ["Reject every full form on the card", "拒绝列出的全部全称", "拒絕列出的全部全稱"],
  rejected: ["Rejected", "已拒绝", "已拒絕"],
  sameForm: ["The abbreviation and the full form are the same.", "简称和全称相同。", "簡稱和全稱相同。"],
  saving: ["Saving…", "正在保存…", "正在儲存…"],
  score: ["Score {0}", "得分 {0}", "分數 {0}"],
  search: ["Search all pairs, in either script", "搜索全部词对，简繁均可", "搜尋全部詞對，繁簡皆可"],
  show: ["Show", "显示", "顯示"],
  since: ["New since {0}", "{0} 起新增", "{0} 起新增"],
  skip: ["Skip", "跳过", "略過"],
  source: ["Source", "来源", "來源"],
  stoppedBy: ["The miner did not list it: {0}", "未被收录的原因：{0}", "未被收錄的原因：{0}"],
  swapped: ["The abbreviation comes first, and is the shorter.", "简称应写在前面，且比全称短。", "簡稱應寫在前面，且比全稱短。"],
  synonyms: ["Other abbreviations of this full form: {0}", "这个全称的其他简称：{0}", "這個全稱的其他簡稱：{0}"],
  takeHelp: ["Tick that full form and save the card", "勾选该全称并保存", "勾選該全稱並儲存"],
  term: ["Term", "普通词语", "普通詞語"],
  threshold: ["threshold {0}", "阈值 {0}", "門檻 {0}"],
  tickFirst: ["Nothing is ticked. A digit takes a full form.", "尚未勾选。按数字键选定全称。", "尚未勾選。按數字鍵選定全稱。"],
  tickHelp: ["Tick or untick it, and stay on the card", "只勾选或取消勾选，不保存", "只勾選或取消勾選，不儲存"],
  toAdd: ["Not listed yet", "尚未收录", "尚未收錄"],
  toCheck: ["Listed, to check", "已收录，待审核", "已收錄，待審核"],
  toReview: ["To review", "待审核", "待審核"],
  undo: ["Undo", "撤销", "復原"],
  undoHelp: ["Undo the last decision; again for the one before", "撤销上一个决定，可连续撤销", "復原上一個決定，可連續復原"],
  undone: ["Undone", "已撤销", "已復原"],
  unreachable: ["suoxie review does not answer. Is it still running?", "suoxie review 没有响应，它是否仍在运行？", "suoxie review 沒有回應，它是否仍在執行？"],
  unreviewed: ["Unreviewed", "未审核", "未審核"],
  updated: ["A run has updated the list. The page now shows the new one.", "词表已由新的挖掘更新，页面已刷新。", "詞表已由新的探勘更新，頁面已重新整理。"],
  uses: ["Uses", "用例", "用例"],
  wholeList: ["The whole list", "整个词表", "整個詞表"],
  withBoth: ["In articles that also have {0}", "在同时提到 {0} 的文章中", "在同時提到 {0} 的文章中"],
  written: ["{0} · entries: {1}", "{0} · 已写入 {1} 条", "{0} · 已寫入 {1} 條"],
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
    if (node.matches("input")) node.placeholder = node.ariaLabel;
  }
}
