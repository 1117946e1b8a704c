package han

import (
	"testing"

	"pgregory.net/rapid"
)

func TestASubsequenceIsItsOwnLongestCommonSubsequence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune("中央研究院A")), 0, 7, -1)
		short, full := text.Draw(t, "short"), text.Draw(t, "full")
		if IsSubsequence(short, full) != (CommonLength(short, full) == Length(short)) {
			t.Errorf("IsSubsequence is %v, but they share %d", IsSubsequence(short, full), CommonLength(short, full))
		}
	})
}

func TestWordingsOfOneThingShareASense(t *testing.T) {
	for _, c := range []struct {
		short, a, b string
		names, want bool
	}{
		{"证监会", "证券监督管理委员会", "中国证券监督管理委员会", true, true},
		{"海大", "上海海事大学", "大连海事大学", true, false},
		{"IMF", "国际货币基金会", "国际货币基金组织", true, true},
		{"环保", "环境保护", "环球保险", false, false},
		{"军演", "军事演习", "军事演练", false, true},
		{"参赛", "参加比赛", "参与比赛", false, true},
		{"青海所", "青岚海事所", "青岚海洋研究所", true, false},
		{"美联储", "美国联邦储备委员会", "美国联邦储备理事会", true, true},
	} {
		if got := SameSense(c.short, c.a, c.b, c.names); got != c.want {
			t.Errorf("SameSense(%s, %s, %s) = %v", c.short, c.a, c.b, got)
		}
	}
}
