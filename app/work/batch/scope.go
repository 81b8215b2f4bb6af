package batch

import "simdesk/app/domain/customer"

// Scoped returns the runner as it serves one person or program.
func (r *Runner) Scoped(scope customer.Scope) *Runner {
	scoped := *r
	scoped.Engine = r.Engine.Scoped(scope)
	return &scoped
}
