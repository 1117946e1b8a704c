package suoxie

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
)

func TestAUserDictionaryIsStoredAsTheSegmenterReadsIt(t *testing.T) {
	const words = "中国人民银行\n国家发展和改革委员会\n工业和信息化部\n北京大学\n中华人民共和国\n"
	saved, err := simplifiedchinese.GBK.NewEncoder().String(words)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "words.txt")
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := readUserDicts([]string{path}); got != words || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
