package usage

import (
	"github.com/suoxie/suoxie/miner/internal/text"
	"github.com/suoxie/suoxie/miner/sense"
)

// topicSamples is how many articles show what a form is about, and backgroundSamples what the corpus is.
const topicSamples, backgroundSamples = 24, 4000

// drawTopics ends an article. An abbreviation's topics come only from the articles that leave it unexplained.
func (c *usageCounter) drawTopics() {
	for _, form := range c.words {
		seen := &c.seen[form]
		if !c.plan.Wants[form].Topics || seen.explained == c.number {
			continue
		}
		row, _ := c.into.At(formKey(form))
		row.AloneDocs++
		if seen.topics.admit(topicSamples, seen.lot) {
			row.Topics = draw(row.Topics, topicSamples, Drawn[sense.Topic]{seen.lot, c.topic(seen.from, seen.to)})
		}
	}
	tokens, lot := len(c.shard.TokensOf(c.article)), text.Mix(c.article.Fingerprint)
	if tokens > 0 && c.background.admit(backgroundSamples, lot) {
		all, _ := c.into.At(corpusKey)
		at := int(lot % uint64(tokens))
		all.Topics = draw(all.Topics, backgroundSamples, Drawn[sense.Topic]{lot, c.topic(at, at)})
	}
}

// topics is the size of a row's sample. The row of the whole corpus wants nothing in particular.
func (w formWant) topics() int {
	if w.Topics {
		return topicSamples
	}
	return backgroundSamples
}

// topic returns the words around the article's tokens[from:to], without their repeats.
func (c *usageCounter) topic(from, to int) sense.Topic {
	tokens, topic := c.shard.TokensOf(c.article), make(sense.Topic, 0, 2*sense.TopicWords)
	add := func(i int) {
		t := tokens[i]
		if w := &c.shard.Words[t]; w.Length < 2 || w.Tag == text.TagDigits || from < to && t == tokens[from] {
			return
		} else if c.features[t] == 0 {
			c.features[t] = sense.TopicFeature(c.shard.Text(w))
		}
		topic = append(topic, c.features[t])
	}
	const reach = 4 * sense.TopicWords
	for i := from - 1; i >= max(0, from-reach) && len(topic) < sense.TopicWords; i-- {
		add(i)
	}
	for i := to; i < min(len(tokens), to+reach) && len(topic) < cap(topic); i++ {
		add(i)
	}
	return topic
}

// Values returns what a sample holds.
func Values[T any](sample []Drawn[T]) []T {
	values := make([]T, len(sample))
	for i, d := range sample {
		values[i] = d.Value
	}
	return values
}

// Background describes what the whole corpus is about.
func (r Report) Background() *sense.Background {
	return sense.NewBackground(Values(r.row(corpusKey).Topics))
}
