package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
)

func TestAPhraseDecidesAmongTraditionalCharacters(t *testing.T) {
	for text, want := range map[string]string{
		"发文给理发店":    "發文給理髮店",
		"皇后在后面":     "皇后在後面",
		"公里和里面":     "公里和裡面",
		"软件":        "軟件",
		"WTO\xff国":  "WTO\xff國",
		"已經是繁體的醫管局": "已經是繁體的醫管局",
	} {
		if got := script.ToTraditional(text, script.Press); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSpellingsAreTheSameFromEitherScript(t *testing.T) {
	for _, want := range [][]string{
		{"北大"},
		{"医管局", "醫管局"},
		{"台湾卫生", "台灣衛生", "臺灣衛生", "台灣衞生"},
		{"乾隆时期", "乾隆時期"},
	} {
		for _, text := range want {
			if got := script.Spellings(text); !slices.Equal(got, want) {
				t.Errorf("%s: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestConversionKeepsTheNumberOfCharacters(t *testing.T) {
	pieces := strings.Split("理 发 头 干 乾 隆 台 风 㐹 𫝈 a Ａ ， \xff", " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text string
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		for _, spelt := range script.Spellings(text) {
			if han.Length(spelt) != han.Length(text) {
				t.Fatalf("%q became %q", text, spelt)
			}
		}
	}
}

func ExampleToTraditional() {
	for _, region := range []script.Region{script.Press, script.Taiwan, script.HongKong} {
		fmt.Println(script.ToTraditional("台湾卫生", region))
	}
	// Output:
	// 台灣衛生
	// 臺灣衛生
	// 台灣衞生
}

func ExampleSpellLike() {
	fmt.Println(script.SpellLike("美发", "美容理髮"))
	// Output: 美髮
}
