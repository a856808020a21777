import { render } from "preact";
import { keepShowing } from "./editor/editor";
import { warn } from "./state/notices";
import { keepReading } from "./state/reader";
import { restore } from "./state/shelf";
import { App } from "./views/app";

keepReading();
keepShowing();
render(<App />, document.getElementById("app") ?? document.body);
restore().catch(warn);
