// Package admin groups what is done to an installation as a whole, from the command line: opening
// and upgrading its database, changing its key, backing it up and restoring it. It may import the
// groups up to work.
package admin
