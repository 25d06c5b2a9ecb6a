// Preloaded into the server, this makes each sync take as long as a busy disk's. SYNC_MS is given by
// slow_sync.rs, which compiles it.
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
  usleep(SYNC_MS * 1000);
  return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
  usleep(SYNC_MS * 1000);
  return syscall(SYS_fdatasync, file);
}
