package health

import (
	"context"
	"fmt"
	"syscall"
	"time"

	"github.com/uptrace/bun"
)

const (
	// measuredFor is how long the disk's figures hold, when no process renews them.
	measuredFor = 5 * time.Minute
	// logSegmentBytes is the space that PostgreSQL needs to go on with its log.
	logSegmentBytes = 16 << 20
	// leastFreeBytes is the space under which the disk is full, though no write has failed yet.
	leastFreeBytes = 1 << 20
)

// Disk is the file system of a managed PostgreSQL. An external server tells nobody how much space it has.
type Disk struct {
	UsedBytes int64 `json:"used_bytes"`
	// FreeBytes leaves out what is kept for root, as df does.
	FreeBytes int64 `json:"free_bytes"`
}

// TotalBytes is the space that the database could have.
func (d *Disk) TotalBytes() int64 { return d.UsedBytes + d.FreeBytes }

// FullerThan reports whether the disk is known, and more than percent of it is used.
func (d *Disk) FullerThan(percent int64) bool {
	return d != nil && d.UsedBytes*100 > d.TotalBytes()*percent
}

func (d *Disk) lacks(freeBytes int64) bool { return d != nil && d.FreeBytes < freeBytes }

// measureDisk returns nil where this process cannot know.
func (t *Tracker) measureDisk() *Disk {
	var system syscall.Statfs_t
	if t.DatabaseFolder == "" || syscall.Statfs(t.DatabaseFolder, &system) != nil {
		return nil
	}
	block := uint64(system.Bsize)
	return &Disk{UsedBytes: int64((system.Blocks - system.Bfree) * block), FreeBytes: int64(system.Bavail * block)}
}

// LoadDisk returns what any process measured lately, or nil.
func LoadDisk(ctx context.Context, db bun.IDB) (*Disk, error) {
	var measured []*Disk
	err := db.NewRaw(`select disk_used_bytes as used_bytes, disk_free_bytes as free_bytes from database_health
		where disk_measured_at > now() - make_interval(secs => ?)`, measuredFor.Seconds()).Scan(ctx, &measured)
	if err != nil {
		return nil, fmt.Errorf("read the disk's figures: %w", err)
	}
	if len(measured) == 0 {
		return nil, nil
	}
	return measured[0], nil
}
