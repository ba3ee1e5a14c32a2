package workspace

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
)

// Cache keeps the latest results of costly work. The page asks many questions about one case,
// and a long log must be joined only once. The zero Cache is empty.
type Cache struct {
	// discoveries are by the id of their platform.
	discoveries map[string]discovery
	answers     map[string]keptAnswer
}

type keptAnswer struct {
	documents []*Document
	context   doc.Context
	question  any
	answer    any
}

// Remember returns the answer that compute last gave, if the documents, the context and the question
// are still the same. One answer is kept for each topic.
func Remember[Question comparable, Answer any](w *Workspace, topic string, question Question, compute func() (Answer, error)) (Answer, error) {
	kept := w.cache.answers[topic]
	isSameCase := kept.context.Equal(w.subject.Context) && slices.Equal(kept.documents, w.documents)
	if isSameCase && kept.question == any(question) {
		return kept.answer.(Answer), nil
	}
	answer, err := compute()
	if err != nil {
		return answer, err
	}
	if w.cache.answers == nil {
		w.cache.answers = map[string]keptAnswer{}
	}
	w.cache.answers[topic] = keptAnswer{w.documents, w.subject.Context, question, answer}
	return answer, nil
}
