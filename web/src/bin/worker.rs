fn main() {
    console_error_panic_hook::set_once();
    sayso_web::worker::serve();
}
