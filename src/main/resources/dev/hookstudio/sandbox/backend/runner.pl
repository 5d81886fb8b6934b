# Starts handlers as Claude Code does: in a session of their own, with default signals and with sockets as their streams.
# Neither Java nor a shell can hand a child a socket. Only modules of Debian's perl-base are used.
#
#   runner.pl FOLDER   opens a slot for each line on stdin, "open N" or "watch N", on the pipes FOLDER/N.*
#   runner.pl          is one slot: it runs one handler at a time. RunnerSlot.java describes its messages
use strict;
use Fcntl qw(F_SETFL O_NONBLOCK);
use POSIX qw(EAGAIN EINTR ENOENT SIG_SETMASK WNOHANG);
use Socket qw(AF_UNIX SOCK_STREAM);

my $QUIET = 0.5;    # Claude Code hears a handler's children until they have been silent for this many seconds
my $TICK  = 0.005;  # the longest that a handler's end can go unnoticed
my $CHUNK = 65536;
my $START_MARK = '/hook-studio-starts-the-handler';

# "verbose" leaves out execve, and -s0 hides data, so no argument, variable or content is printed.
my @STRACE = (
    qw(strace -f -qq -y -s0 --seccomp-bpf -e signal=none),
    -e => 'trace=%file,exit_group,fchdir,getdents64,clone,?clone3,?fork,?vfork,connect,sendto,sendmsg,bind,getsockname,kill,ptrace',
    -e => 'verbose=connect,sendto,sendmsg,bind,getsockname,?clone3,?openat2',
);

my @groups;       # process groups of this slot's handlers that still have members
my @left_open;    # streams that such members hold: closing one would kill its writer

my $script = $0;
$0 = 'hook-runner';    # out of the way of a handler's "pkill perl"
$SIG{$_} = 'DEFAULT' for keys %SIG;
POSIX::sigprocmask(SIG_SETMASK, POSIX::SigSet->new);
POSIX::setsid();
@ARGV ? open_slots(@ARGV) : serve();

# In a sandbox this is process 1. It ends when its stdin closes, and the kernel then kills everything else.
sub open_slots {
    my ($folder) = @_;
    $SIG{CHLD} = 'IGNORE';    # collects slots and orphans
    open STDERR, '>', '/dev/null';
    syswrite STDOUT, "ready\n";
    while (my $line = <STDIN>) {
        my ($verb, $number) = split ' ', $line;
        open my $requests, '<', "$folder/$number.requests" or exit 1;
        open my $reports,  '>', "$folder/$number.reports"  or exit 1;
        if ((fork // -1) == 0) {
            $SIG{CHLD} = 'DEFAULT';
            POSIX::dup2(fileno $requests, 0);
            POSIX::dup2(fileno $reports,  1);
            serve() if $verb eq 'open';
            exec @STRACE, -o => "$folder/$number.trace", $^X, $script or exit 1;
        }
        syswrite STDOUT, "opened\n";
    }
    wait if $$ != 1;
}

sub serve {
    # Unlike an ignored signal, a caught one is not inherited. SIGCHLD only has to end a select.
    $SIG{PIPE} = $SIG{CHLD} = sub { };
    report(n => $$);
    while (1) {
        my $request = receive(unpack 'N', receive(4));
        run(unpack '(N/a)*', $request) if length $request;
    }
}

sub run {
    my ($input, @launch) = @_;
    my (%ours, %theirs);
    socketpair $ours{$_}, $theirs{$_}, AF_UNIX, SOCK_STREAM, 0 or quit() for qw(i o e);
    my $pid = fork // quit();
    become_handler([@theirs{qw(i o e)}], @launch) if $pid == 0;
    undef %theirs;
    @groups = ($pid, grep { kill 0, -$_ } @groups);
    fcntl $ours{i}, F_SETFL, O_NONBLOCK;

    my $ended;
    until ($ended && !$ours{o} && !$ours{e}) {
        if (!$ended && waitpid($pid, WNOHANG) == $pid) {
            $ended = 1;
            report(n => exit_code());
            next;
        }
        if ($ours{i}) {
            my $sent = syswrite $ours{i}, $input;
            substr $input, 0, $sent, '' if $sent;
            delete $ours{i} if defined $sent ? $input eq '' : $! != EAGAIN;
        }
        my ($readable, $writable) = (bits(\*STDIN, $ours{o}, $ours{e}), bits($ours{i}));
        my $ready = select $readable, $writable, undef, $ended ? $QUIET : $TICK;
        last if $ready == 0 && $ended;
        next if $ready <= 0;
        if (vec $readable, 0, 1) {
            receive(4);
            report(n => stop($pid)) if !$ended;
            last;
        }
        for my $stream (grep { $ours{$_} && vec $readable, fileno $ours{$_}, 1 } qw(o e)) {
            my $count = sysread $ours{$stream}, my $bytes, $CHUNK;
            $count ? report($stream => $count, $bytes) : delete $ours{$stream};
        }
    }
    push @left_open, map { $ours{$_} // () } qw(o e);
    shift @left_open while @left_open > 100;
    report(n => 0);
}

sub become_handler {
    my ($streams, $cwd, $count, @rest) = @_;
    my @argv      = splice @rest, 0, $count;
    my %variables = @rest;
    POSIX::setsid();
    POSIX::dup2(fileno $streams->[$_], $_) for 0 .. 2;
    make_folder($variables{CLAUDE_PLUGIN_DATA}) if $variables{CLAUDE_PLUGIN_DATA};
    $ENV{PWD} = chdir($cwd) || make_folder($cwd) && chdir($cwd) ? $cwd : '/';
    @ENV{ keys %variables } = values %variables;
    # Perl would give such a file to a shell, and Claude Code does not.
    cannot_start($argv[0], 'it is a script without a #! line', 126) if $argv[0] ne '/bin/sh' && is_bare_script($argv[0]);
    stat $START_MARK;
    exec { $argv[0] } @argv or cannot_start($argv[0], $! == ENOENT ? ('not found', 127) : ("$!", 126));
}

sub make_folder {
    my ($folder) = @_;
    return -d $folder || system('/bin/sh', '-c', 'command -p mkdir -p -- "$0" 2>/dev/null', $folder) == 0;
}

sub is_bare_script {
    my ($program) = @_;
    my ($file) = grep { -f && -x _ } $program =~ m{/} ? $program : map { "$_/$program" } split /:/, $ENV{PATH};
    open my $text, '<', $file // '' or return 0;
    read $text, my $start, 80;
    return $start !~ /^#!|\0/;
}

sub cannot_start {
    my ($program, $why, $code) = @_;
    syswrite STDERR, "exec: $program: $why\n";
    POSIX::_exit($code);
}

# Claude Code sends SIGTERM, so a handler gets a moment for its trap to remove a lock.
sub stop {
    my ($pid) = @_;
    kill TERM => -$pid;
    my $ended;
    for (1 .. $QUIET / $TICK) {
        last if $ended = waitpid($pid, WNOHANG) == $pid;
        select undef, undef, undef, $TICK;
    }
    kill KILL => -$pid, $ended ? () : $pid;
    waitpid $pid, 0 if !$ended;
    return exit_code();
}

sub exit_code { return $? & 127 ? 128 + ($? & 127) : $? >> 8 }

sub bits {
    my $bits = '';
    vec($bits, fileno $_, 1) = 1 for grep { $_ } @_;
    return $bits;
}

sub receive {
    my ($length) = @_;
    my $bytes = '';
    while (length $bytes < $length) {
        my $count = sysread STDIN, $bytes, $length - length $bytes, length $bytes;
        quit() if defined $count ? $count == 0 : $! != EINTR;
    }
    return $bytes;
}

sub report {
    my $bytes = pack 'a N a*', @_;
    while (length $bytes) {
        my $sent = syswrite STDOUT, $bytes;
        quit() if !defined $sent && $! != EINTR;
        substr $bytes, 0, $sent, '' if $sent;
    }
}

# The pipes close even if the studio is killed, so no handler outlives it.
sub quit {
    kill KILL => map { -$_ } @groups;
    POSIX::_exit(0);
}
