// Package access has the pages about who may use SimDesk: signing in, users and API tokens.
package access
