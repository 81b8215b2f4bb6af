// Package adapters lists the carriers that SimDesk can talk to.
package adapters

import (
	"simdesk/app/carrier"
	"simdesk/app/carrier/cisco"
	"simdesk/app/carrier/onelink"
	"simdesk/app/carrier/telecom"
	"simdesk/app/carrier/unicom"
)

// All returns every adapter, in the order in which forms offer them.
func All() []carrier.Adapter {
	return []carrier.Adapter{onelink.Adapter, unicom.Adapter, telecom.Adapter, cisco.Adapter}
}

// Named returns the adapter whose name an account has stored.
func Named(name string) (carrier.Adapter, bool) {
	for _, adapter := range All() {
		if adapter.Name == name {
			return adapter, true
		}
	}
	return carrier.Adapter{}, false
}
