package export

import (
	"cmp"
	"slices"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A link says that a search for one form should find another.
type link struct {
	from, to spelt
	score    float64
	sense    *sense
	// vouched says that a person, not the miner, is the link's source.
	vouched bool
	// stoppedBy is empty if the link is safe to write.
	stoppedBy Reason
}

// links returns every link that the rows give in the chosen direction.
func links(rows []store.Row, opts Options) []link {
	var all []link
	floods, senses := measureFloods(rows, opts), groupSenses(rows)
	// toShort is the stricter test: every use of an abbreviation becomes a hit.
	toShort := func(r store.Row) Reason {
		if r.Ambiguous {
			return Ambiguous
		}
		return cmp.Or(minorSense(r, opts), floods[r.Short.Key].asTarget)
	}
	names := map[string][]store.Row{}  // by full form: the rows of its unambiguous abbreviations
	fulls := map[string][]store.Form{} // by abbreviation
	for _, r := range rows {
		if r.Listed {
			fulls[r.Short.Key] = append(fulls[r.Short.Key], r.Full)
		}
		if r.Listed && r.Kind == miner.Name && !r.Ambiguous {
			names[r.Full.Key] = append(names[r.Full.Key], r)
		}
	}
	for _, r := range rows {
		var unlisted Reason
		if !r.Listed {
			unlisted = Unlisted
		}
		sense := senses[senseOf(r)]
		short, full := spellPair(r, opts.Script)
		if opts.Direction != ShortToFull {
			all = append(all, link{full, short, r.Score, sense, isVouched(r), cmp.Or(unlisted, toShort(r))})
		}
		if opts.Direction == FullToShort {
			continue
		}
		asQuery := cmp.Or(unlisted, floods[r.Short.Key].asQuery, minorSense(r, opts), nameTail(r, fulls[r.Short.Key], opts))
		all = append(all, link{short, full, r.Score, sense, isVouched(r), asQuery})
		if !r.Listed || r.Kind != miner.Name || r.Ambiguous {
			continue
		}
		for _, other := range names[r.Full.Key] {
			if other.Short.Key != r.Short.Key {
				sibling, _ := spellPair(other, opts.Script)
				all = append(all, link{short, sibling, r.Score * other.Score, sense, isVouched(r) && isVouched(other), cmp.Or(asQuery, toShort(other))})
			}
		}
	}
	return all
}

func isVouched(r store.Row) bool { return r.Review == store.Accepted || r.Source == miner.Known }

// A sense holds, as termKey spells them, the full forms that mean one thing and all their abbreviations.
type sense struct{ fulls, shorts []string }

// includes reports whether the key is one of the sense's forms, or another wording of a full form.
func (s *sense) includes(key string) bool {
	return slices.Contains(s.shorts, key) ||
		slices.ContainsFunc(s.fulls, func(full string) bool { return han.SameSense(s.shorts[0], full, key, true) })
}

type senseID struct{ short, bestFull string }

func senseOf(r store.Row) senseID { return senseID{r.Short.Key, cmp.Or(r.SenseKey, r.Full.Key)} }

func groupSenses(rows []store.Row) map[senseID]*sense {
	shorts := map[string][]string{}
	for _, r := range rows {
		shorts[r.Full.Key] = append(shorts[r.Full.Key], termKey(r.Short.Key))
	}
	senses := map[senseID]*sense{}
	for _, r := range rows {
		id := senseOf(r)
		if senses[id] == nil {
			senses[id] = &sense{[]string{termKey(id.bestFull)}, []string{termKey(id.short)}}
		}
		s := senses[id]
		s.fulls, s.shorts = append(s.fulls, termKey(r.Full.Key)), append(s.shorts, shorts[r.Full.Key]...)
	}
	return senses
}
