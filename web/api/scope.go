package api

import (
	"simdesk/app/domain/customer"
	"simdesk/app/engine"
	"simdesk/app/work/batch"
)

// Engine hides the App's field of that name, so that no handler can act without a scope.
func (s *server) Engine(scope customer.Scope) *engine.Engine { return s.App.Engine.Scoped(scope) }

// Batches hides the App's field in the same way.
func (s *server) Batches(scope customer.Scope) *batch.Runner { return s.App.Batches.Scoped(scope) }
