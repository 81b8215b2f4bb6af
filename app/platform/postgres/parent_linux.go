package postgres

import "syscall"

// stopWithParent has the kernel shut the child down, however this process ends.
func stopWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = fastShutdown }
