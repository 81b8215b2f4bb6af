// Package stats says how the fleet and its polling are doing. Every figure on the dashboard,
// in the API's statistics and in the metrics is a field of its Snapshot. Of its neighbours:
//
//   - timing records how each check, command and activation went, as it happens;
//   - health records the program's own errors, and the state of its database and disk;
//   - monitor keeps no figure, and raises alerts by holding a snapshot against the rules.
//
// A snapshot reads only roll-ups, censuses and bounded counts, so it costs the same
// at any size of fleet. A figure that is not known is nil, never zero.
package stats
