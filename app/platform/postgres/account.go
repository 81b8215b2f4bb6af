package postgres

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"strconv"
	"syscall"
)

// account chooses who runs PostgreSQL for root: the cluster's owner, or for a
// new cluster an unprivileged account that the system already has.
func (f folder) account() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	info, err := os.Stat(f.cluster())
	if errors.Is(err, fs.ErrNotExist) {
		return systemAccount()
	}
	if err != nil {
		return nil, err
	}
	owner := info.Sys().(*syscall.Stat_t)
	if owner.Uid == 0 || owner.Gid == 0 {
		return nil, fmt.Errorf("%s belongs to root, and PostgreSQL does not run as root: give it to another account, as in `chown -R postgres: %[1]s`", f.cluster())
	}
	return &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}, nil
}

func systemAccount() (*syscall.Credential, error) {
	for _, login := range []string{"postgres", "nobody"} {
		found, err := user.Lookup(login)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.ParseUint(found.Uid, 10, 32)
		gid, gidErr := strconv.ParseUint(found.Gid, 10, 32)
		return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
	}
	return nil, errors.New("PostgreSQL does not run as root: add an account named postgres, or run simdesk as an ordinary user")
}

// chown gives the account a file that this process made.
func (t tools) chown(path string) error {
	if t.account == nil {
		return nil
	}
	return os.Lchown(path, int(t.account.Uid), int(t.account.Gid))
}
