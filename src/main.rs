fn main() -> std::process::ExitCode {
    rulesmith::run()
}
