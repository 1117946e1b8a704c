package miner

import (
	"slices"
	"testing"

	"github.com/suoxie/suoxie/corpus"
)

// Each text is a corpus of its own, and most of the names are invented.
var definitionCases = []struct{ text, short, full string }{
	{"记者从星澜科技研究院（以下简称“星研院”）获悉，新实验室已经建成。", "星研院", "星澜科技研究院"},
	{"该项目由霁岚海洋研究所（简称霁海所）承担。", "霁海所", "霁岚海洋研究所"},
	{"昨天，清江市水务投资集团(下称清江水投)发布公告。", "清江水投", "清江市水务投资集团"},
	{"該案由海岸巡護基金會（以下簡稱「海巡會」）提出。", "海巡会", "海岸巡护基金会"},
	{"他向霁岚银行股份有限公司【下稱『霁岚银行』】借款。", "霁岚银行", "霁岚银行股份有限公司"},
	{"清江理工大学，简称清理工，创办于一九五二年。", "清理工", "清江理工大学"},
	{"公司与云岫能源股份有限公司(600999.SH，以下简称：云岫能源)签约。", "云岫能源", "云岫能源股份有限公司"},
	{"此前，云岫光电（北京）有限公司（简称“云岫光电”）已经投产。", "云岫光电", "云岫光电（北京）有限公司"},
	{"新修订的《清江河道保护条例》（以下简称《河保条例》）下月施行。", "河保条例", "清江河道保护条例"},
	{"新修订的《 清江河道保护条例 》（以下简称《河保条例》）下月施行。", "河保条例", "清江河道保护条例"},
	{"据国际货币基金组织(IMF)预测，明年增速将放缓。", "IMF", "国际货币基金组织"},
	{"他曾在国际潮汐研究协会（International Tide Research Association，简称ITRA）任职。", "ITRA", "国际潮汐研究协会"},
	{"清江理工大学，缩写为QJUT，今天迎来新生。QJUT今年扩大了招生。", "QJUT", "清江理工大学"},
	{"公司近日与星浦市澜舟精密机械有限公司（以下简称“澜舟”）签订了采购合同。澜舟将于下月交货。", "澜舟", "星浦市澜舟精密机械有限公司"},
	{"公司近日与烟台东屿包装材料有限公司（以下简称“东屿”）签订了采购合同。东屿将于下月交货。", "东屿", "烟台东屿包装材料有限公司"},
	{"记者从众岚建筑工程有限公司（以下简称“众岚”）获悉，项目已经开工。众岚表示，工期为两年。", "众岚", "众岚建筑工程有限公司"},
	{"为规范公司治理，根据《中华人民共和国公司法》（以下简称公司法），制定本办法。", "公司法", "中华人民共和国公司法"},
	{"交通部印发《内河船舶通航管理办法》（以下简称《办法》），下月施行。", "", ""},
	{"清江造纸有限公司（以下简称“该公司”）已经停产。", "", ""},
	{"清江造纸有限公司（以下简称“公司”）已经停产。", "", ""},
	{"清江造纸有限公司（下称甲方）同意付款。", "", ""},
	{"商场引进了迪奥（Dior），店长王小姐（化名）很高兴（组图）。", "", ""},
	{"大家都不知道它的简称是什么。", "", ""},
}

func TestADefinitionCountsInACorpusOfOneArticle(t *testing.T) {
	m := newMiner(t, nil)
	for _, c := range definitionCases {
		t.Run(c.text, func(t *testing.T) {
			t.Parallel()
			result := mineWith(t, m, []corpus.Document{{Text: c.text}})
			var got [][2]string
			for _, p := range result.Pairs {
				if got = append(got, [2]string{p.Short, p.Full}); p.Source != Defined || p.BothDocs != 1 {
					t.Errorf("%+v", p)
				}
			}
			if want := [][2]string{{c.short, c.full}}; c.short == "" && got != nil || c.short != "" && !slices.Equal(got, want) {
				t.Errorf("got %v, want %v; near misses: %.200v", got, want, result.NearMisses)
			}
		})
	}
}

// In news, such labels often hold only within their article, so one sighting may not list them.
func TestADoubtfulDefinitionIsStillReadRightly(t *testing.T) {
	result := mineWith(t, newMiner(t, func(o *Options) { o.MinScore = 0.75 }), []corpus.Document{
		{Text: "北京大学第三医院（以下简称北医三院）昨天开设了夜间门诊。"},
		{Text: "工厂加入了清江3D打印产业联盟（简称“清江3D联盟”）。"},
	})
	for short, full := range map[string]string{"北医三院": "北京大学第三医院", "清江3D联盟": "清江3D打印产业联盟"} {
		if _, found := find(result.Pairs, short, full); !found {
			t.Errorf("%s = %s is not among %v", short, full, result.Pairs)
		}
	}
}
