package paper

import "github.com/suoxie/suoxie/polish/nkjp"

// MaxTokens is the length of the longest sentence in the paper's experiment.
const MaxTokens = 30

// Abbreviations maps the paper's 34 lemmas to their abbreviations.
//
//nolint:misspell // Polish
var Abbreviations = map[string]string{
	"rok": "r.", "województwo": "woj.", "punkt": "pkt", "wydanie": "wyd.", "artykuł": "art.",
	"około": "ok.", "godzina": "godz.", "pozycja": "poz.", "jednolity": "jedn.", "złoty": "zł",
	"tysiąc": "tys.", "milion": "mln", "numer": "nr", "profesor": "prof.", "święty": "św.",
	"procent": "proc.", "ulica": "ul.", "ksiądz": "ks.", "miliard": "mld", "oznaczenie": "ozn.",
	"hektar": "ha", "doktor": "dr", "generał": "gen.", "ustęp": "ust.", "litr": "l",
	"kilometr": "km", "metr": "m", "imię": "im.", "delegowany": "del.", "sygnatura": "sygn.",
	"paragraf": "par.", "kilogram": "kg", "repertorium": "rep.", "centymetr": "cm",
}

// Abbreviable reports whether a token is one of the paper's words, in full.
func Abbreviable(t nkjp.Token) bool {
	return Abbreviations[t.Lemma] != "" && t.Tag.POS() != "brev"
}

// Cases returns the paper's experiment on a corpus: a gap at each abbreviable
// word in the sentences of up to MaxTokens tokens.
func Cases(corpus []nkjp.Sentence) []nkjp.Gap {
	var cases []nkjp.Gap
	for _, s := range corpus {
		for i, t := range s {
			if len(s) <= MaxTokens && Abbreviable(t) {
				cases = append(cases, nkjp.Gap{Sentence: s, At: i})
			}
		}
	}
	return cases
}
