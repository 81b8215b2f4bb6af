package simulator

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
)

// keptJobs is how many of the latest batch changes can be asked about.
const keptJobs = 10_000

// Store keeps the simulated carriers' state. A card that it has never seen is a NewCard.
type Store interface {
	// Get returns one card for each ICCID, in order.
	Get(ctx context.Context, iccids []string) ([]Card, error)
	// Update changes one card atomically, and returns the result.
	Update(ctx context.Context, iccid string, change func(*Card)) (Card, error)
	Faults(ctx context.Context, protocol string) (Faults, error)
	SetFaults(ctx context.Context, protocol string, faults Faults) error
	// WithNumbers returns the cards whose Card.MSISDN is one of these.
	WithNumbers(ctx context.Context, numbers []string) ([]Card, error)
	// Groups returns every group, by id.
	Groups(ctx context.Context) ([]Group, error)
	SetGroup(ctx context.Context, group Group) error
	// Members returns a group's cards, by ICCID.
	Members(ctx context.Context, groupID string) ([]Card, error)
	AddJob(ctx context.Context, job Job) (id int64, err error)
	Job(ctx context.Context, id int64) (job Job, found bool, err error)
}

type memory struct {
	mu        sync.Mutex
	cards     map[string]Card
	faults    map[string]Faults
	groups    map[string]Group
	byNumber  cardIndex
	byGroup   cardIndex
	jobs      map[int64]Job
	lastJobID int64
}

// cardIndex holds the ICCIDs of the cards that have each value of a field.
type cardIndex map[string]map[string]bool

func (i cardIndex) move(iccid, from, to string) {
	if from == to {
		return
	}
	delete(i[from], iccid)
	if to == "" {
		return
	}
	if i[to] == nil {
		i[to] = map[string]bool{}
	}
	i[to][iccid] = true
}

func (i cardIndex) iccids(value string) []string { return slices.Sorted(maps.Keys(i[value])) }

// NewMemory returns a store that lasts as long as the process.
func NewMemory() Store {
	return &memory{
		cards: map[string]Card{}, faults: map[string]Faults{}, groups: map[string]Group{},
		byNumber: cardIndex{}, byGroup: cardIndex{}, jobs: map[int64]Job{},
	}
}

func (m *memory) Get(_ context.Context, iccids []string) ([]Card, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return pick(m.cards, iccids...), nil
}

func (m *memory) Update(_ context.Context, iccid string, change func(*Card)) (Card, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	card := pick(m.cards, iccid)[0]
	before := card
	change(&card)
	m.byNumber.move(iccid, before.MSISDN, card.MSISDN)
	m.byGroup.move(iccid, before.GroupID, card.GroupID)
	m.cards[iccid] = card
	return card, nil
}

func (m *memory) Faults(_ context.Context, protocol string) (Faults, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.faults[protocol], nil
}

func (m *memory) SetFaults(_ context.Context, protocol string, faults Faults) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.faults[protocol] = faults
	return nil
}

func (m *memory) WithNumbers(_ context.Context, numbers []string) (cards []Card, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, number := range numbers {
		cards = append(cards, pick(m.cards, m.byNumber.iccids(number)...)...)
	}
	return cards, nil
}

func (m *memory) Groups(context.Context) ([]Group, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.SortedFunc(maps.Values(m.groups), func(a, b Group) int { return cmp.Compare(a.ID, b.ID) }), nil
}

func (m *memory) SetGroup(_ context.Context, group Group) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.groups[group.ID] = group
	return nil
}

func (m *memory) Members(_ context.Context, groupID string) ([]Card, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return pick(m.cards, m.byGroup.iccids(groupID)...), nil
}

func (m *memory) AddJob(_ context.Context, job Job) (int64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lastJobID++
	job.ID = m.lastJobID
	m.jobs[job.ID] = job
	delete(m.jobs, job.ID-keptJobs)
	return job.ID, nil
}

func (m *memory) Job(_ context.Context, id int64) (Job, bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	job, found := m.jobs[id]
	return job, found, nil
}

func pick(known map[string]Card, iccids ...string) []Card {
	cards := make([]Card, len(iccids))
	for i, iccid := range iccids {
		card, found := known[iccid]
		if !found {
			card = NewCard(iccid)
		}
		cards[i] = card
	}
	return cards
}
