export { runTask as default } from '@/lib/runtime/thread-tasks';
