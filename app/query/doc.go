// Package query groups the reads behind pages, exports and the API. It may import the groups up
// to engine, whose rules it asks instead of repeating them. It writes only its own roll-ups, which
// are there so that no page scans the fleet.
package query
