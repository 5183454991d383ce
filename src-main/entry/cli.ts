import { runProgram } from '../cli/program.ts';

void runProgram();
