package alert

import "simdesk/app/platform/health"

// The product's own sources of internal errors. The names are part of the API.
const (
	// SourceAnswer is a carrier's answer that could not be stored.
	SourceAnswer health.Source = "answer"
	// SourceHandOver is a package that could not be started, ended or refilled.
	SourceHandOver health.Source = "hand_over"
)

// ErrorSources lists every source. Each is a topic of the InternalErrors alert.
var ErrorSources = []health.Source{SourceAnswer, SourceHandOver, health.Job, health.Request}
