// `micropixel notebook`, straight from the sources.
import {notebookCommand} from "../src/cli/notebook.js";

await notebookCommand().parseAsync();
