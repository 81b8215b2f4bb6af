//go:build !linux

package postgres

import "syscall"

// stopWithParent needs Linux. Elsewhere a server outlives a killed owner, until
// the next Start stops it.
func stopWithParent(*syscall.SysProcAttr) {}
