package webhooks_test

import (
	"flag"
	"log"
	"testing"
)

// A plain run tries a few fixed histories. These flags ask for others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12", "rapid.steps": "40"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}
