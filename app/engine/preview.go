package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"simdesk/app/platform/fault"
)

// Operation is one call of a method of the engine that it is given, such as Void.
type Operation func(*Engine) error

// observer has an engine describe the changes that it makes.
type observer struct {
	// rollBack is set for a preview.
	rollBack bool
	// accept may refuse an outcome before it is written. It may be nil.
	accept func(*Outcome) error
	// outcome is that of the latest attempt.
	outcome *Outcome
}

// errPreviewed ends a preview's transaction, so that it is rolled back.
var errPreviewed = errors.New("the change was only previewed")

// Preview runs an operation in a transaction that is rolled back, and returns what it would do, or its refusal.
// It needs no reason. Unless the operation adds a card or a device, it takes no lock and the transaction is read-only.
func (e *Engine) Preview(operation Operation) (*Outcome, error) {
	previewing := *e
	previewing.observer = &observer{rollBack: true}
	previewing.log = slog.New(slog.DiscardHandler)
	if err := operation(&previewing); !errors.Is(err, errPreviewed) {
		return nil, err
	}
	return previewing.observer.outcome, nil
}

// Perform runs an operation, and returns what it did. An outcome that changes
// something is first put to accept, under the lock, and nothing is done if that fails. Accept may be nil.
func (e *Engine) Perform(operation Operation, accept func(*Outcome) error) (*Outcome, error) {
	observed := *e
	observed.observer = &observer{accept: accept}
	if err := operation(&observed); err != nil {
		return nil, err
	}
	return observed.observer.outcome, nil
}

// PreviewEach is Preview for one action on up to BatchSize cards. It also returns the refusals, by card.
func (e *Engine) PreviewEach(ctx context.Context, ids []int64, action Action) (*Outcome, Refusals, error) {
	refusals := make(Refusals)
	work := func(c *Change) error {
		for _, id := range ids {
			err := c.act(id, action)
			if refusal := fault.As(err); refusal != nil {
				refusals[id] = refusal
			} else if err != nil {
				return err
			}
		}
		return nil
	}
	outcome, err := e.Preview(func(e *Engine) error {
		_, err := e.attempt(ctx, request{doing: fmt.Sprintf("preview a change to %d cards", len(ids)), actor: previewActor, lock: holdersOfCards(ids), work: work})
		return err
	})
	return outcome, refusals, err
}

// previewActor stands for the person who would ask, where a preview has none. Their commands go out on an observing account too.
const previewActor = "preview"

func (e *Engine) previewing() bool { return e.observer != nil && e.observer.rollBack }

// readOnly reports whether the change is a preview that can do without locks.
func (c *Change) readOnly() bool { return c.engine.previewing() && !c.request.insertsHolders }

// conclude describes the change to its observer, if it has one. Its error keeps the change from being written.
func (c *Change) conclude() (err error) {
	o := c.engine.observer
	if o == nil {
		return nil
	}
	if o.outcome, err = c.describe(); err != nil {
		return err
	}
	switch {
	case o.rollBack:
		return errPreviewed
	case o.accept != nil && o.outcome.Changed():
		return o.accept(o.outcome)
	default:
		return nil
	}
}
