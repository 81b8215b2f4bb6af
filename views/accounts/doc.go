// Package accounts draws the carrier accounts.
package accounts
