// Package postgres runs a private PostgreSQL under a data folder, for
// installations that bring no database of their own.
//
// The embedded-postgres library downloads, verifies and caches a build when none is installed.
// It does not run the server, since its lifecycle (as of v2.0.1) is made for tests:
//
//   - It needs a second executable, a supervisor that it fetches from GitHub even when PostgreSQL
//     is installed. Here the server is this process's child, and a host with no internet will do.
//   - It kills a server that takes more than a minute to shut down, and gives recovery a deadline.
//     Here both take as long as they need.
//   - It does not restart a server that dies.
//   - It makes the cluster in place, with no way to ask initdb for checksums, so an interrupted
//     first run can leave a folder that it never opens again.
//   - Its log is in a temporary folder, is never rotated, and is deleted at the end.
//   - It hands the server nearly all of this process's environment, which holds the keys.
//   - For root, it needs the folders above the cluster to be open to the server's account.
//
// Nor does it find the installed version that a data folder needs, or let another process Join.
package postgres
