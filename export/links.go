package export

import (
	"cmp"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A link says that a search for one form should find another.
type link struct {
	from, to store.Form
	score    float64
	// sense holds the keys of all the forms that mean what the link is about.
	sense map[string]bool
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
		return floods[r.Short.Key].asTarget
	}
	names := map[string][]store.Row{} // by full form: the rows of its unambiguous abbreviations
	for _, r := range rows {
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
		if opts.Direction != ShortToFull {
			all = append(all, link{r.Full, r.Short, r.Score, sense, cmp.Or(unlisted, toShort(r))})
		}
		if opts.Direction == FullToShort {
			continue
		}
		asQuery := floods[r.Short.Key].asQuery
		all = append(all, link{r.Short, r.Full, r.Score, sense, cmp.Or(unlisted, asQuery)})
		if !r.Listed || r.Kind != miner.Name || r.Ambiguous {
			continue
		}
		for _, other := range names[r.Full.Key] {
			if other.Short.Key != r.Short.Key {
				all = append(all, link{r.Short, other.Short, r.Score * other.Score, sense, cmp.Or(asQuery, toShort(other))})
			}
		}
	}
	return all
}

type senseID struct{ short, bestFull string }

func senseOf(r store.Row) senseID { return senseID{r.Short.Key, cmp.Or(r.SenseKey, r.Full.Key)} }

// groupSenses gives each sense the keys of its full forms and of all their abbreviations.
func groupSenses(rows []store.Row) map[senseID]map[string]bool {
	shorts := map[string][]string{}
	for _, r := range rows {
		shorts[r.Full.Key] = append(shorts[r.Full.Key], r.Short.Key)
	}
	senses := map[senseID]map[string]bool{}
	for _, r := range rows {
		id := senseOf(r)
		if senses[id] == nil {
			senses[id] = map[string]bool{termKey(id.bestFull): true}
		}
		senses[id][termKey(r.Full.Key)] = true
		for _, short := range shorts[r.Full.Key] {
			senses[id][termKey(short)] = true
		}
	}
	return senses
}
