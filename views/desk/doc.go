// Package desk draws the card and device pages, on which support answers a
// caller, and the forms that they lead to.
package desk
