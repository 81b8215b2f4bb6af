package simulator

import (
	"context"
	"sync"
)

// Store keeps the simulated carriers' state. A card that it has never seen is a NewCard.
type Store interface {
	// Get returns one card for each ICCID, in order.
	Get(ctx context.Context, iccids []string) ([]Card, error)
	// Update changes one card atomically, and returns the result.
	Update(ctx context.Context, iccid string, change func(*Card)) (Card, error)
	Faults(ctx context.Context, protocol string) (Faults, error)
	SetFaults(ctx context.Context, protocol string, faults Faults) error
}

type memory struct {
	mu     sync.Mutex
	cards  map[string]Card
	faults map[string]Faults
}

// NewMemory returns a store that lasts as long as the process.
func NewMemory() Store {
	return &memory{cards: map[string]Card{}, faults: map[string]Faults{}}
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
	change(&card)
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
