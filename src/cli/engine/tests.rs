use super::*;

#[test]
fn the_tightest_limit_counts() {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        free_mib(root.path())
    };
    assert_eq!(write("proc/self/cgroup", "4:memory:/old\n0::/a/b\n"), None);
    let info = "MemTotal: 8388608 kB\nMemAvailable:    4194304 kB\n";
    assert_eq!(write("proc/meminfo", info), Some(4096));
    assert_eq!(write("sys/fs/cgroup/a/b/memory.max", "max\n"), Some(4096));
    assert_eq!(write("sys/fs/cgroup/a/memory.max", "8388608\n"), Some(8));
    assert_eq!(write("sys/fs/cgroup/a/memory.current", "1048576"), Some(7));
    let old = "sys/fs/cgroup/memory/old/memory.limit_in_bytes";
    assert_eq!(write(old, "2097152\n"), Some(2));
}
