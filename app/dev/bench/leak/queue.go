package leak

import (
	"container/heap"
	"math"
)

// work stands in for one lane of the table of calls, or one kind of work on the whole account.
type work interface {
	// dueAt is the minute from which its longest-waiting call is due. It is infinite when there is none.
	dueAt() float64
	// take makes that call.
	take()
}

// entry is an id, due from a minute. One whose version is no longer the id's has been replaced.
type entry struct {
	minute      float64
	id, version int32
}

// queue is work with the longest waiting first.
type queue struct {
	entries entries
	// versions is nil where no entry is ever replaced.
	versions []int32
	call     func(id int)
}

func (q *queue) add(id int, minute float64) {
	e := entry{minute: minute, id: int32(id)}
	if q.versions != nil {
		e.version = q.versions[id]
	}
	q.entries = append(q.entries, e)
	heap.Fix(&q.entries, len(q.entries)-1)
}

func (q *queue) dueAt() float64 {
	for len(q.entries) > 0 {
		if first := q.entries[0]; q.versions == nil || first.version == q.versions[first.id] {
			return first.minute
		}
		q.pop()
	}
	return math.Inf(1)
}

func (q *queue) take() { q.call(q.pop()) }

func (q *queue) pop() int { return int(heap.Pop(&q.entries).(entry).id) }

type entries []entry

func (e entries) Len() int           { return len(e) }
func (e entries) Less(i, j int) bool { return e[i].minute < e[j].minute }
func (e entries) Swap(i, j int)      { e[i], e[j] = e[j], e[i] }
func (e *entries) Push(x any)        { *e = append(*e, x.(entry)) }

func (e *entries) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}
