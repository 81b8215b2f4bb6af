// Withserver runs a command against one throwaway PostgreSQL, which all the
// test binaries below it share. A server that is already configured is kept.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"simdesk/app/platform/store/storetest"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "withserver:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New("give a command, such as: go test ./app/platform/store")
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	if os.Getenv(storetest.ServerVariable) == "" {
		server, err := storetest.StartThrowaway()
		if err != nil {
			return err
		}
		defer server.Stop()
		cmd.Env = append(os.Environ(), storetest.ServerVariable+"="+server.URL())
	}
	return cmd.Run()
}
