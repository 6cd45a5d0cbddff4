export { runParseTask as default } from '@/lib/articles/parse-tasks';
