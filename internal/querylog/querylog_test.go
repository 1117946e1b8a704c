package querylog

import (
	"fmt"
	"strings"
	"testing"
)

func tally(text string) string {
	var log Log
	if err := log.Read(strings.NewReader(text), "log"); err != nil {
		return err.Error()
	}
	return fmt.Sprint(log.Terms)
}

func TestCountsAreFoundAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"北大\t1200\n環保\t30\n环保\t3\n",
		"北大\t1200\r環保\t33\r",
		"   1200 北大\n     33 環保\n",
		"北大,1.2E+03\n環保,３３\n合計,1233\n",
		"北大 1200\n環保 33\n",
		"\ufeffTop queries\r\n\r\nquery;count\r\n北大;1.200\r\n;\r\n環保;33\r\n",
		"排名,搜索词,次数,点击率\n1,\"北大\",\"1,200\",5%\n2,環保,33,1%\n",
	} {
		if got := tally(text); got != "[{北大 1200} {環保 33}]" {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestANumberInAQueryIsNoCount(t *testing.T) {
	if got := tally("iphone 15\n北大\n2024 高考\n北大\n"); got != "[{iphone 15 1} {北大 2} {2024 高考 1}]" {
		t.Errorf("got %s", got)
	}
}

func TestALineThatLacksItsCountIsNamed(t *testing.T) {
	for _, text := range []string{"北大,12\n环保,many\n清华,3\n港大,2\n", "query,count\n环保,\n清华,3\n港大,2\n"} {
		if got := tally(text); !strings.HasPrefix(got, "log:2: want a term and a count") {
			t.Errorf("%q: got %s", text, got)
		}
	}
}
